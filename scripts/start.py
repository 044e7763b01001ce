"""Install textlab into .venv, then open the app or run the tests. Needs only Python 3.9 or later.

python scripts/start.py [ARGUMENTS]         what `textlab ARGUMENTS` does
python scripts/start.py test [ARGUMENTS]    what `pytest ARGUMENTS` does

The first start also downloads the sentence model, unless `--no-model` is given.
"""

import hashlib
import os
import signal
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
COMPLETE = ((3, 11), (3, 12), (3, 13))
"""The versions of Python for which every pinned package has wheels."""
WITHOUT_GENSIM = (3, 14)


def program(name: str, environment: Path = ENVIRONMENT) -> str:
    """The path of a program in a virtual environment."""
    return str(environment / ("Scripts" if os.name == "nt" else "bin") / name)


def say(message: str) -> None:
    """Standard output is left to the command's results."""
    print(message, file=sys.stderr)


def has_pip() -> bool:
    """Whether .venv is there and still works. It breaks when its Python is removed."""
    try:
        check = [program("python"), "-m", "pip", "--version"]
        return subprocess.run(check, capture_output=True).returncode == 0
    except OSError:
        return False


def create_with_uv() -> bool:
    """Have uv find or download a Python that the pins support, and make .venv from it."""
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
        python = program("python", Path(folder))
        wanted = ">={}.{},<{}.{}".format(*COMPLETE[0], *WITHOUT_GENSIM)
        steps = (
            ["pip", "install", "--quiet", "--disable-pip-version-check", "uv"],
            ["uv", "venv", "--clear", "--seed", "--no-project", "-p", wanted, str(ENVIRONMENT)],
        )
        return all(subprocess.call([python, "-m", *step]) == 0 for step in steps)


def create_environment() -> None:
    """Make .venv, from this Python if it will do."""
    version = sys.version_info[:2]
    if version not in COMPLETE:
        say("Looking for Python 3.11 to 3.13, for which all that textlab uses is built.")
        if create_with_uv():
            return
        if version != WITHOUT_GENSIM:
            sys.exit("None could be found or downloaded. Install Python 3.13, and start again.")
        say("Going on with Python 3.14, where only the training of Doc2Vec models is missing.")
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")


def install(extras: str) -> bool:
    """Whether there was anything to do. While the pins are unchanged, no network is needed."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "requirements.txt"))
    stamp = ENVIRONMENT / f"installed{extras}-{hashlib.sha256(wanted).hexdigest()[:12]}"
    if stamp.exists():
        return False
    say("Installing textlab into .venv, which takes a minute or two.")
    if not has_pip():
        create_environment()
    pip = [program("python"), "-m", "pip", "install", "--quiet"]
    if subprocess.call([*pip, "-c", "requirements.txt", "-e", f".{extras}"], cwd=ROOT):
        sys.exit("The installation failed; pip gives the reason above.")
    stamp.touch()
    return True


def fetch_model() -> None:
    """Download the sentence model. textlab works without it, so a failure only gets a remark."""
    say("Downloading the sentence model (480 MB). Ctrl-C skips this.")
    try:
        failed = subprocess.call([program("textlab"), "fetch", "sentence-model"], stdout=sys.stderr)
    except KeyboardInterrupt:
        failed = 1
    if failed:
        say("Going on without it. The pages that use it offer the download.")


def main(arguments: list[str]) -> None:
    """Hand over to textlab or to pytest."""
    wants_model = "--no-model" not in arguments
    arguments = [argument for argument in arguments if argument != "--no-model"]
    testing = arguments[:1] == ["test"]
    if install("[test]" if testing else "") and wants_model and not testing:
        fetch_model()
    if testing:
        os.chdir(ROOT)
    command = (
        [program("pytest"), "-n2", "--dist=worksteal", *arguments[1:]]
        if testing
        else [program("textlab"), *arguments]
    )
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_details: None)  # Ctrl-C is the child's to handle.
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
