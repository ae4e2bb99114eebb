"""The server's settings, from the environment or `.env`. A game's own are in `model.game`."""

import errno
import os
import re
import secrets
import tempfile
from contextlib import suppress
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import Literal, Self, TypeAlias

from dotenv.parser import parse_stream
from pydantic import Field, HttpUrl, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from shared import launches, owner_only_files
from shared.model.cards import DECK, Cards

PREFIX = "LIARPOKER_"
PLAYGROUND_TOKEN = "7000000001:playground"
DATABASE_FILE = "liarpoker.sqlite3"
IN_USE = "in_use"
"""A file in the data folder, from the first start on."""
NEW_KEY = "storage_key.new"
"""Another, for as long as `liarpoker rekey` has not finished."""
WEB_KEY = "web_key"
"""Another, where `liarpoker web-key` has put it."""
LOOPBACK_HOST = r"(?:localhost|127(?:\.[0-9]{1,3}){3}|\[::1\])(?::[0-9]{1,5})?"
EXIT_SETUP = 78
"""The exit code of a part that stopped for a `SetupProblem`."""

_LONGEST_SECRET = 65536

SecretName: TypeAlias = Literal["service_secret", "storage_key"]


class SetupProblem(Exception):
    """Its message is one line that says what to do."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )

    bot_token: SecretStr | None = None
    telegram_api: str = "https://api.telegram.org"
    data_dir: Path = Path("data")
    backup_dir: Path | None = None
    database_url: SecretStr | None = None
    redis_url: SecretStr | None = None
    engine_url: str = "http://127.0.0.1:8700"
    service_secret: SecretStr | None = None
    storage_key: SecretStr | None = None
    new_storage_key: SecretStr | None = None
    tick: float = Field(2, ge=0.05, le=60)
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    log_format: Literal["logfmt", "json"] = "logfmt"

    webhook_url: str | None = None
    webhook_host: str = "127.0.0.1"
    webhook_port: int = Field(8702, ge=1, le=65535)
    web_url: str | None = None
    web_host: str = "127.0.0.1"
    web_port: int = Field(8703, ge=1, le=65535)
    web_key: SecretStr | None = None
    monitor_host: str = "127.0.0.1"
    monitor_port: int | None = Field(None, ge=1, le=65535)

    playground: bool = False
    seed: str | None = None
    fixed_cards: str | None = None
    clock_start: float | None = Field(None, ge=0, le=4e9)
    rate_limits: bool = True

    @field_validator("bot_token")
    @classmethod
    def _looks_like_a_token(cls, token: SecretStr | None) -> SecretStr | None:
        text = token.get_secret_value().strip() if token else ""
        if token and not re.fullmatch(r"\d+:[\w-]+", text, re.ASCII):
            raise ValueError("copy the whole token from @BotFather; it looks like 123456:ABC-DEF")
        return SecretStr(text) if text else None

    @field_validator("data_dir", "backup_dir")
    @classmethod
    def _as_a_shell_reads_it(cls, typed: Path | None) -> Path | None:
        if typed is None or (meant := Path(os.path.expanduser(os.path.expandvars(typed)))) == typed:  # noqa: PTH111
            return typed
        if (typed / DATABASE_FILE).exists() or (typed / "storage_key").exists():
            raise ValueError(
                f"it means {meant}, but the data is in {typed.resolve()}: move that folder there"
            )
        return meant

    @field_validator("log_level", "log_format", mode="before")
    @classmethod
    def _any_case(cls, word: str) -> str:
        return word.lower()

    @field_validator("webhook_url")
    @classmethod
    def _is_https(cls, url: str | None) -> str | None:
        if url and not re.fullmatch(r"https://[^\s/?#]+(/[^\s?#]*)?", url):
            raise ValueError(
                "give an https:// address with no query, like https://poker.example.org/telegram"
            )
        return url

    @field_validator("web_url")
    @classmethod
    def _can_be_opened(cls, url: str | None) -> str | None:
        """It ends in a slash, since the page names its files from there."""
        shape = rf"(https://[\w.:\[\]-]+|http://{LOOPBACK_HOST})(/[\w./~-]*)?"
        with suppress(ValidationError):
            if url is None or re.fullmatch(shape, url, re.IGNORECASE | re.ASCII):
                return url and str(HttpUrl(url)).rstrip("/") + "/"
        raise ValueError(
            "give an https:// address in Latin letters and with no query, like https://poker.example.org"
        )

    @field_validator("telegram_api", "engine_url")
    @classmethod
    def _is_http(cls, url: str) -> str:
        if not re.fullmatch(r"https?://\S+", url):
            raise ValueError("give an address that starts with http:// or https://")
        return url.rstrip("/")

    @field_validator("redis_url")
    @classmethod
    def _is_redis(cls, url: SecretStr | None) -> SecretStr | None:
        if url and not re.fullmatch(r"rediss?://\S+", url.get_secret_value()):
            raise ValueError("give an address like redis://:password@127.0.0.1:6379/0")
        return url

    @field_validator("fixed_cards")
    @classmethod
    def _names_a_user_and_cards(cls, text: str | None) -> str | None:
        card = "|".join(DECK)
        if text and not re.fullmatch(rf"\d{{1,18}}:({card})( ({card})){{0,9}}", text):
            raise ValueError("give a Telegram user id and up to ten cards, like 1001:As Kd")
        return text

    @model_validator(mode="after")
    def _keeps_the_playground_from_real_games(self) -> Self:
        for name in ("playground", "seed", "fixed_cards", "clock_start", "rate_limits"):
            if self.bot_token and getattr(self, name) != Settings.model_fields[name].default:
                raise ValueError(f"{PREFIX}{name.upper()} is for the playground: unset it or the bot token")
        return self

    @model_validator(mode="after")
    def _keeps_the_monitor_off_the_public_port(self) -> Self:
        if self.webhook_url and self.monitor_port == self.webhook_port:
            raise ValueError(f"{PREFIX}MONITOR_PORT is the webhook's port: choose another")
        return self

    @model_validator(mode="after")
    def _keeps_the_playgrounds_table_on_this_machine(self) -> Self:
        """Its token is no secret, so anyone who could reach the table could pass for any player."""
        if self.playground and not re.fullmatch(rf"{LOOPBACK_HOST}|::1", self.web_host):
            raise ValueError(f"The playground answers only on loopback: unset {PREFIX}WEB_HOST")
        return self

    @property
    def launch_key(self) -> bytes:
        """The live table's, from the token if this part has that."""
        if self.bot_token or self.playground:
            return launches.launch_key(self.token)
        file = self.data_dir / WEB_KEY
        given = self.web_key.get_secret_value() if self.web_key else file.exists() and read_secret(file)
        if not (given and re.fullmatch(r"[0-9a-fA-F]{64}", given)):
            raise SetupProblem(
                f"Set {PREFIX}WEB_KEY to the key that `liarpoker web-key` makes from the token."
            )
        return bytes.fromhex(given)

    @property
    def token(self) -> str:
        if self.playground:
            return PLAYGROUND_TOKEN
        if self.bot_token is None:
            raise SetupProblem(f"Set {PREFIX}BOT_TOKEN, or run `liarpoker up` for the playground.")
        return self.bot_token.get_secret_value()

    @property
    def database(self) -> str:
        if self.database_url:
            return self.database_url.get_secret_value()
        return f"sqlite:///{self.data_dir.resolve() / DATABASE_FILE}"

    @property
    def backups(self) -> Path:
        return self.backup_dir or self.data_dir / "backups"

    @property
    def redis(self) -> str:
        if self.redis_url is None:
            raise SetupProblem(f"Set {PREFIX}REDIS_URL, or run `liarpoker up`, which starts a Redis itself.")
        return self.redis_url.get_secret_value()

    @property
    def fixed_hand(self) -> tuple[int, Cards] | None:
        if not (self.playground and self.fixed_cards):
            return None
        user, _, cards = self.fixed_cards.partition(":")
        return int(user), tuple(cards.split())

    def stored_secret(self, name: SecretName) -> str | None:
        """The setting, or else what is kept in the data folder."""
        given: SecretStr | None = getattr(self, name)
        if given:
            return given.get_secret_value()
        path = self.data_dir / name
        return read_secret(path) if path.exists() else None

    def secret(self, name: SecretName) -> str:
        """One that is missing is generated, once."""
        if (found := self.stored_secret(name)) is None:
            self.make_data_dir()
            owner_only_files.create_once(self.data_dir / name, f"{new_secret()}\n")
            return read_secret(self.data_dir / name)
        return found

    def source_of(self, name: SecretName) -> str:
        return PREFIX + name.upper() if getattr(self, name) else str(self.data_dir / name)

    @property
    def what_to_keep(self) -> str:
        return (
            f"Backups go to {self.backups.resolve()} by themselves. "
            "Keep a copy of that folder off this machine, "
            f"and apart from it a copy of {self.source_of('storage_key')}: no backup opens without that."
        )

    def make_data_dir(self) -> None:
        try:
            self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.data_dir).close()
        except OSError as error:
            advice = advice_for(error, f"set {PREFIX}DATA_DIR to another folder")
            raise SetupProblem(f"Cannot write to {self.data_dir} ({error.strerror}): {advice}.") from None


def advice_for(error: OSError, otherwise: str) -> str:
    return "free some space on that disk" if error.errno in (errno.ENOSPC, errno.EDQUOT) else otherwise


def new_secret() -> str:
    return secrets.token_hex(32)


def read_secret(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            return file.read(_LONGEST_SECRET).strip()
    except OSError as error:
        raise SetupProblem(f"Cannot read {path} ({error.strerror}).") from None
    except UnicodeDecodeError:
        raise SetupProblem(f"Cannot read {path}: it should be one line of UTF-8.") from None


def load() -> Settings:
    try:
        _check_env_file(Path(".env"))
        return Settings()
    except UnicodeDecodeError:
        raise SetupProblem("Cannot read .env: save it as UTF-8.") from None
    except ValidationError as invalid:
        error = invalid.errors()[0]
        where = "".join(f"{PREFIX}{str(name).upper()} is not valid: " for name in error["loc"][:1])
        raise SetupProblem(f"{where}{error['msg'].removeprefix('Value error, ')}.") from None


def _check_env_file(path: Path) -> None:
    """A token on a line that is passed over would quietly open the playground instead."""
    known = [PREFIX + name.upper() for name in Settings.model_fields]
    for line in parse_stream(StringIO(path.read_text("utf-8-sig") if path.is_file() else "")):
        name = (line.key or "").upper()
        if line.error or (name and line.value is None):
            raise SetupProblem(
                f"A line of .env cannot be read: write each like {PREFIX}BOT_TOKEN=123456:ABC-DEF."
            )
        ours = name.startswith(PREFIX) or name in ("TOKEN", "BOT_TOKEN")
        if ours and name not in known and line.value:
            (meant,) = get_close_matches(PREFIX + name.removeprefix(PREFIX), known, 1, cutoff=0)
            raise SetupProblem(f".env has {name}, which is no setting: did you mean {meant}?")
