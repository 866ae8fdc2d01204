"""The wheel format. The package reaches its library through ctypes, so one wheel serves every version of Python."""
import base64
import hashlib
import platform
import shutil
import stat
import zipfile
from pathlib import Path

from . import project

TAG = f"py3-none-linux_{platform.machine()}"
SOURCES = project.ROOT / "sdk/python"


def copy_modules(tree: Path) -> None:
    for pattern in ("foldwise/**/*.py", "foldwise/py.typed", "_foldwise_command.py"):
        for source in SOURCES.glob(pattern):
            copy = tree / source.relative_to(SOURCES)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)


def write_dist_info(parent: Path) -> Path:
    scripts = "".join(f"{name} = {function}\n" for name, function in project.TABLE["scripts"].items())
    texts = {
        "METADATA": project.metadata(),
        "WHEEL": f"Wheel-Version: 1.0\nGenerator: {project.STEM}\nRoot-Is-Purelib: false\nTag: {TAG}\n",
        "entry_points.txt": f"[console_scripts]\n{scripts}",
    }
    folder = parent / f"{project.STEM}.dist-info"
    folder.mkdir()
    for name, text in texts.items():
        (folder / name).write_text(text, "utf-8")
    return folder


def pack(tree: Path, destination: Path) -> Path:
    """Adds the metadata to the tree, and zips it. The same files give the same bytes."""
    record = write_dist_info(tree) / "RECORD"
    files = sorted(path for path in tree.rglob("*") if path.is_file())
    lines = [f"{file.relative_to(tree)},sha256={_digest(file)},{file.stat().st_size}\n" for file in files]
    record.write_text("".join(lines) + f"{record.relative_to(tree)},,\n", "utf-8")

    wheel = destination / f"{project.STEM}-{TAG}.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for file in (*files, record):
            entry = zipfile.ZipInfo(str(file.relative_to(tree)))
            entry.external_attr = (stat.S_IFREG | (0o755 if file.stat().st_mode & stat.S_IXUSR else 0o644)) << 16
            archive.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED)
    return wheel


def _digest(file: Path) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(file.read_bytes()).digest()).decode().rstrip("=")
