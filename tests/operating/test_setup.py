"""`scripts/setup`, among Pythons that only say which they are, and the pins that it installs."""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
PRETENDER = f"""#!{sys.executable}
import sys
if sys.argv[1] == "-c":
    sys.version_info = (3, MINOR, 0)
    exec(sys.argv[2])
elif sys.argv[1] == "--version":
    print("Python 3.MINOR.0")
elif sys.argv[2] == "venv":
    sys.exit("making .venv with 3.MINOR")
"""


def setup(folder, pythons, **environment):
    for name in ("scripts/setup", "requirements.lock", "pyproject.toml"):
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    (path := folder / "bin").mkdir()
    for tool in ("cat", "cksum", "dirname"):
        (path / tool).symlink_to(shutil.which(tool))
    for name, minor in pythons.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(PRETENDER.replace("MINOR", str(minor)))
        (path / name).chmod(0o700)
    environment["PATH"] = str(path)
    return subprocess.run([folder / "scripts/setup"], env=environment, capture_output=True, text=True).stderr


@pytest.mark.parametrize("left_behind", [{}, {"../.venv/bin/python": 15}])
def test_a_python_that_is_too_new_is_passed_over(tmp_path, left_behind):
    assert "making .venv with 3.14" in setup(tmp_path, {"python3": 15, "python3.14": 14} | left_behind)


@pytest.mark.parametrize("minor", [10, 15])
def test_with_no_other_the_message_says_which_is_needed(tmp_path, minor):
    assert f"needs Python 3.11 to 3.14, but python3 is Python 3.{minor}.0" in setup(
        tmp_path, {"python3": minor}
    )


def test_a_python_that_was_named_is_not_quietly_replaced(tmp_path):
    assert "but mine is Python 3.15.0" in setup(tmp_path, {"python3": 12, "mine": 15}, PYTHON="mine")


@pytest.mark.parametrize("file", ["requirements.lock", "pyproject.toml"])
def test_an_intel_mac_gets_a_cryptography_that_has_a_wheel_there(file):
    """48 is the last that has one."""
    text = (ROOT / file).read_text()
    lines = tomllib.loads(text)["project"]["dependencies"] if file.endswith(".toml") else text.splitlines()
    pins = [Requirement(line) for line in lines if line.startswith("cryptography")]
    intel_mac = {"sys_platform": "darwin", "platform_machine": "x86_64"}
    ((pin,),) = (each.specifier for each in pins if not each.marker or each.marker.evaluate(intel_mac))
    assert int(pin.version.partition(".")[0]) <= 48
