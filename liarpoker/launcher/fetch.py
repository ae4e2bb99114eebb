"""`python -m liarpoker.launcher.fetch SPEC PREFIX` installs one package from conda-forge, without root."""

import asyncio
import sys

from rattler import VirtualPackage, install, solve


async def fetch(spec: str, prefix: str) -> None:
    records = await solve(["conda-forge"], [spec], virtual_packages=VirtualPackage.detect())
    await install(records, target_prefix=prefix, show_progress=False)


if __name__ == "__main__":
    asyncio.run(fetch(*sys.argv[1:]))
