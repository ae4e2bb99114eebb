"""The `liarpoker` command. Each subcommand imports its part only when it runs, since that takes seconds."""

import asyncio
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import typer

from liarpoker import health as checks
from liarpoker import ports
from shared import logs, owner_only_files, settings
from shared.launches import launch_key
from shared.listening import allow_more_sockets, listen
from shared.settings import EXIT_SETUP, Settings, SetupProblem, advice_for

app = typer.Typer(
    help="Liar's poker for Telegram group chats. Settings come from LIARPOKER_* variables or .env.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they would print local variables, and so cards and tokens
)

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@app.command()
def up(
    port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, help="The playground's port (8080), or with a bot token, the engine's."
        ),
    ] = None,
) -> None:
    """Start every part. Without a bot token, open the playground."""
    from liarpoker.launcher.up import up as launch

    raise typer.Exit(launch(_settings("up"), port))


@app.command()
def engine(host: str = ports.LOOPBACK, port: Annotated[int, typer.Option(min=1, max=65535)] = 8700) -> None:
    """Run the engine alone."""
    with _loading():
        import uvloop

        from engine_service.api.app import serve

    allow_more_sockets()
    with listen(host, port) as listener, suppress(KeyboardInterrupt):
        uvloop.run(serve(_settings("engine"), listener))


@app.command()
def bot() -> None:
    """Run the bot alone."""
    chosen = _settings("bot")
    with _loading():
        from bot import telegram_types

        telegram_types.load()
        from bot.main import run

    with suppress(KeyboardInterrupt):
        asyncio.run(run(chosen))


@app.command()
def web() -> None:
    """Run the live table alone."""
    chosen = _settings("web")
    with _loading():
        from web.main import run

    allow_more_sockets()
    with suppress(KeyboardInterrupt):
        asyncio.run(run(chosen))


@app.command()
def web_key() -> None:
    """Make the live table's key from the token, so that the live table need not be given the token."""
    chosen = _settings("web-key")
    key = launch_key(chosen.token).hex()
    chosen.make_data_dir()
    owner_only_files.write(chosen.data_dir / settings.WEB_KEY, f"{key}\n")
    print(f"The key is in {chosen.data_dir / settings.WEB_KEY}.")


@app.command()
def worker() -> None:
    """Run a Celery worker for the daily jobs."""
    from scheduler.processes import run_worker

    run_worker(_settings("worker"))


@app.command()
def beat() -> None:
    """Run Celery beat, which ticks for the daily jobs."""
    from scheduler.processes import run_beat

    run_beat(_settings("beat"))


@app.command()
def health(part: checks.Part) -> None:
    """Ask a running part whether it is ready. Exit code 1 if it is not."""
    raise typer.Exit(checks.run(settings.load(), part))


@app.command()
def migrate() -> None:
    """Create the database, or bring it up to date."""
    from liarpoker import maintenance

    asyncio.run(maintenance.migrate(_settings("migrate")))


@app.command(hidden=True)
def prepare() -> None:
    from liarpoker import maintenance

    asyncio.run(maintenance.prepare(_settings("migrate")))


@app.command()
def audit(*, as_json: AsJson = False) -> None:
    """Look for damage, and recount the ledger against every bankroll and pot. Safe while games run."""
    from liarpoker import maintenance

    raise typer.Exit(asyncio.run(maintenance.run_audit(_settings("audit"), as_json=as_json)))


@app.command()
def backup(
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="[FILE]", help="A new file, or a FOLDER/ for one. By default the backup folder."
        ),
    ] = None,
) -> None:
    """Copy the database to a file. Safe while games run. A restore needs the storage key too."""
    from liarpoker import backups

    raise typer.Exit(asyncio.run(backups.back_up(_settings("backup"), file)))


@app.command()
def restore(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="Without one, the latest automatic backup.")
    ] = None,
    key: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The storage_key file of the server that was backed up."),
    ] = None,
) -> None:
    """Fill an empty database from a backup. It needs the storage key that the backup was made with."""
    with _loading():
        from liarpoker import backups

    key = key and key.expanduser()  # A shell leaves the ~ in --key=~/file.
    raise typer.Exit(asyncio.run(backups.restore(_settings("restore"), file, key)))


@app.command()
def rekey() -> None:
    """Give the database and its backups a new storage key. The server must be stopped."""
    from liarpoker.rekey import rekey as change_key

    raise typer.Exit(asyncio.run(change_key(_settings("rekey"))))


@app.command(context_settings={"ignore_unknown_options": True})  # A group's id starts with a minus.
def doctor(
    chat: Annotated[
        int | None, typer.Argument(metavar="[CHAT_ID]", help="Also try each kind of message in this chat.")
    ] = None,
) -> None:
    """Check the set-up, running or not, and say what to do. Exit code 1 if anything is wrong."""
    from liarpoker.doctor import run

    logs.configure("doctor", "error")
    raise typer.Exit(run(chat))


@app.command()
def erase(user: Annotated[int, typer.Argument(metavar="TELEGRAM_ID", min=1, max=2**63 - 1)]) -> None:
    """Erase a person's name and id, as /privacy does. The server must be running."""
    from liarpoker import maintenance

    raise typer.Exit(asyncio.run(maintenance.erase(_settings("erase"), user)))


@app.command()
def replay(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...")],
    *,
    as_json: AsJson = False,
    story: Annotated[bool, typer.Option("--story", help="Tell each hand, action by action.")] = False,
    hand: Annotated[str | None, typer.Option(metavar="N", help="Only the hand headed N in its file.")] = None,
) -> None:
    """Play PHH hand histories, of up to 32 MiB a file, through the live rules."""
    if story and as_json:
        raise typer.BadParameter("choose --story or --json, not both")
    from liarpoker.replay.command import run

    raise typer.Exit(run(files, as_json=as_json, story=story, only=hand))


@app.command()
def judge(file: Annotated[Path | None, typer.Argument(metavar="[FILE]")] = None) -> None:
    """Settle showdowns, one JSON object a line, from FILE or standard input."""
    from liarpoker.judge import run

    raise typer.Exit(run(file))


@app.command()
def verify(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    commitment: Annotated[
        str | None, typer.Option(help="The hash that the game's lobby showed, or an archive's.")
    ] = None,
    password: Annotated[str | None, typer.Option(help="Of a forum tournament's sealed decks.")] = None,
    archive: Annotated[list[Path] | None, typer.Option(help="Sealed decks as the group got them.")] = None,
) -> None:
    """Check a finished game's published record against its commitment."""
    from liarpoker.verify import run

    raise typer.Exit(run(file, commitment, password, archive or ()))


def main() -> None:
    os.umask(owner_only_files.OTHERS)
    try:
        app(prog_name="liarpoker")
    except SetupProblem as problem:
        _give_up(str(problem))
    except OSError as error:
        if not (advice := advice_for(error, "")):
            raise
        _give_up(f"Cannot write {error.filename or 'a file'} ({error.strerror}): {advice}.")


def _give_up(why: str) -> None:
    with suppress(OSError):
        print(" ".join(why.split()), file=sys.stderr)
    sys.exit(EXIT_SETUP)


@contextmanager
def _loading() -> Iterator[None]:
    """What is imported stays for good. Searching it for garbage would slow the start and stall play."""
    gc.disable()
    yield
    gc.freeze()
    gc.enable()


def _settings(part: str) -> Settings:
    chosen = settings.load()
    logs.configure(part, chosen.log_level, chosen.log_format)
    return chosen
