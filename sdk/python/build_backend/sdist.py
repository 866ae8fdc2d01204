"""The source archive: all that a wheel is built from."""
import io
import tarfile
from pathlib import Path

from . import project

CONTENTS = ("CMakeLists.txt", "CMakePresets.json", "README.md", "dev", "docs", "framework", "plugins", "pyproject.toml",
            "sdk")


def pack(destination: Path) -> Path:
    sdist = destination / f"{project.STEM}.tar.gz"
    with tarfile.open(sdist, "w:gz") as archive:
        for name in CONTENTS:
            archive.add(project.ROOT / name, f"{project.STEM}/{name}", filter=_unless_cache)
        metadata = project.metadata().encode()
        entry = tarfile.TarInfo(f"{project.STEM}/PKG-INFO")
        entry.size = len(metadata)
        archive.addfile(entry, io.BytesIO(metadata))
    return sdist


def _unless_cache(entry: tarfile.TarInfo) -> tarfile.TarInfo | None:
    return None if entry.name.endswith("/__pycache__") else entry
