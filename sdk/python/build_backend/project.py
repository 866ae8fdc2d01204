"""What the source tree says about the project."""
import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]


def _read(file: str) -> str:
    return (ROOT / file).read_text("utf-8")


def _find(pattern: str, file: str) -> str:
    found: str = re.findall(pattern, _read(file), re.MULTILINE)[0]
    return found


TABLE = tomllib.loads(_read("pyproject.toml"))["project"]
VERSION = _find(r"^project\(Foldwise VERSION (\S+)", "CMakeLists.txt")
STEM = f"{TABLE['name']}-{VERSION}"


def debian_packages() -> list[str]:
    """Those that a build needs."""
    return _find(r"^to_build=\(([^)]+)\)", "dev").split()


def metadata() -> str:
    """The text of a wheel's METADATA, and of a source archive's PKG-INFO."""
    fields = [
        ("Metadata-Version", "2.1"),
        ("Name", TABLE["name"]),
        ("Version", VERSION),
        ("Summary", _find(r'^ +DESCRIPTION "(.+)"', "CMakeLists.txt")),
        ("Requires-Python", TABLE["requires-python"]),
        ("Description-Content-Type", "text/markdown"),
    ]
    fields += [("Requires-Dist", requirement) for requirement in TABLE["dependencies"]]
    for extra, requirements in TABLE["optional-dependencies"].items():
        fields.append(("Provides-Extra", extra))
        fields += [("Requires-Dist", f'{requirement}; extra == "{extra}"') for requirement in requirements]
    header = "".join(f"{name}: {value}\n" for name, value in fields)
    return f"{header}\n{_read(TABLE['readme'])}"
