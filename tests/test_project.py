import ast
import re
import subprocess
import sys
import tomllib
import zipfile
from urllib.parse import urlsplit

import pytest
from hatchling.builders.wheel import WheelBuilder

from textlab.runtime.locations import APP_FOLDER as ROOT
from textlab.runtime.locations import ASSETS

LAYERS = [
    {"runtime.arrays", "runtime.locations", "runtime.threads", "runtime.memo"},
    {"i18n"},
    {"errors"},
    {"storage"},
    {"runtime"},
    {"text"},
    {"data"},
    {"models.evaluation"},
    {"vectors"},
    {"similarity"},
    {"classifier"},
    {"models"},
    {"tables"},
    {"charts", "teaching"},
    {"server"},
    {"ui", "commands"},
    {"cli"},
]
HEIGHT = {name: height for height, layer in enumerate(LAYERS) for name in layer}
MODULES = [path for path in (ROOT / "textlab").rglob("*.py") if path.name != "__init__.py"]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}".split(".") for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)


def layer_of(parts):
    """Of a module inside textlab, such as ["runtime", "jobs"]."""
    return module if (module := ".".join(parts[:2])) in HEIGHT else parts[0]


def package_of(path):
    return layer_of(path.relative_to(ROOT / "textlab").with_suffix("").parts)


def test_imports_run_one_way():
    upward = [
        (path.name, ".".join(name))
        for path in MODULES
        for name in imports(path)
        if name[0] == "textlab"
        and layer_of(name[1:]) != package_of(path)
        and HEIGHT[layer_of(name[1:])] >= HEIGHT[package_of(path)]
    ]
    assert not upward


def test_the_core_knows_no_streamlit():
    using = {
        package_of(path) for path in MODULES for name in imports(path) if name[0] == "streamlit"
    }
    assert using == {"ui", "server"}


def test_importing_textlab_loads_nothing_heavy():
    check = "import sys, textlab; sys.exit('numpy' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", check], cwd=ROOT) == 0


def test_the_wheel_carries_the_whole_app(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    needed = [ROOT / "app.py", ROOT / ".streamlit" / "config.toml", *(ROOT / "pages").glob("*.py")]
    needed += [path for path in ASSETS.rglob("*") if path.is_file()]
    with zipfile.ZipFile(wheel) as archive:
        carried = set(archive.namelist())
    assert {f"textlab/_app/{path.relative_to(ROOT).as_posix()}" for path in needed} <= carried


def test_the_assets_stay_under_40_megabytes():
    assert sum(path.stat().st_size for path in ASSETS.rglob("*")) < 40e6


def test_every_dependency_has_an_exact_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pinned = re.findall(r"^([\w-]+)==", (ROOT / "requirements.txt").read_text(), re.MULTILINE)
    assert {re.split("[<=>]", line)[0] for line in project["dependencies"]} <= set(pinned)


MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "path", [p for p in MANUAL if "```python" in p.read_text("utf-8")], ids=lambda p: p.name
)
def test_the_examples_print_what_they_say(path, request, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = "".join(re.findall(r"```python\n(.*?)```", path.read_text("utf-8"), re.DOTALL))
    if "Sentence" in code or "SentimentModel" in code:
        request.getfixturevalue("sentence_model")
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", code) != []


def test_the_docs_link_only_to_files_that_exist():
    for path in MANUAL:
        for link in map(urlsplit, re.findall(r"\]\((\S+?)\)", path.read_text(encoding="utf-8"))):
            assert link.netloc or (path.parent / link.path).exists(), (path.name, link.path)


def test_the_style_sheets_use_nothing_that_safari_lacks():
    lacking = r"sideways-lr|text-decoration:\s*[\w-]+ [^}]"
    lacking += r"|(?<!-webkit-user-select: none; )(?<!-)user-select"
    sheets = (ASSETS / "web").rglob("*.css")
    assert not [path.name for path in sheets if re.search(lacking, path.read_text("utf-8"))]
