"""The PEP 517 backend. It needs only the standard library, so that pip can build Foldwise offline in any environment.

It takes two settings, each as `--config-settings NAME=VALUE`:

    build-dir    A CMake build folder to use and keep, in place of a temporary one. It may hold a build already.
    cmake-args   More arguments for configuring, as a shell would split them.
"""
import shlex
import tempfile
from pathlib import Path

from . import native, project, sdist, wheel

Settings = dict[str, str] | None


def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: Settings = None) -> str:
    """Lets pip find a missing dependency before the compiler has run for minutes."""
    return wheel.write_dist_info(Path(metadata_directory)).name


def build_wheel(wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None) -> str:
    settings = config_settings or {}
    if unknown := settings.keys() - {"build-dir", "cmake-args"}:
        raise SystemExit(f"foldwise: there is no setting {min(unknown)}. The settings are build-dir and cmake-args.")
    with tempfile.TemporaryDirectory(prefix="foldwise-") as scratch:
        build = project.ROOT / settings.get("build-dir", Path(scratch, "build"))
        tree = Path(scratch, "wheel")
        native.build(build, shlex.split(settings.get("cmake-args", "")))
        native.install(build, tree / "foldwise/native")
        wheel.copy_modules(tree)
        return wheel.pack(tree, Path(wheel_directory)).name


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    return sdist.pack(Path(sdist_directory)).name
