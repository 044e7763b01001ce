"""Install textlab into .venv, then open the app or run the tests. Needs nothing but Python.

python scripts/start.py [ARGUMENTS]         what `textlab ARGUMENTS` does
python scripts/start.py test [ARGUMENTS]    what `pytest ARGUMENTS` does
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def install(extras: str) -> None:
    """Skipped while the requirements are unchanged, so later starts need no network."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "requirements.txt"))
    stamp = ENVIRONMENT / f"installed{extras}-{hashlib.sha256(wanted).hexdigest()[:12]}"
    if stamp.exists():
        return
    print("Installing textlab into .venv, which takes a minute or two.", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PROGRAMS / "python"), "-m", "pip", "install", "--quiet"]
    if subprocess.call([*pip, "-c", "requirements.txt", "-e", f".{extras}"], cwd=ROOT):
        sys.exit("The installation failed; pip gives the reason above.")
    stamp.touch()


def main(arguments: list[str]) -> None:
    """Hand over to textlab or to pytest."""
    if not (3, 11) <= sys.version_info[:2] <= (3, 13):
        sys.exit("textlab needs Python 3.11, 3.12 or 3.13.")
    testing = arguments[:1] == ["test"]
    install("[test]" if testing else "")
    if testing:
        os.chdir(ROOT)
    command = [str(PROGRAMS / ("pytest" if testing else "textlab")), *arguments[testing:]]
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_details: None)  # Ctrl-C is the child's to handle.
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
