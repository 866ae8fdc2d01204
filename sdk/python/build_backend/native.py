"""Builds the library, its plugins and the command with CMake, and lays them out for a wheel."""
import re
import shutil
import subprocess
import sys
from pathlib import Path

from . import project


def build(folder: Path, arguments: list[str]) -> None:
    """A folder that is configured already keeps its configuration, but for the arguments."""
    if not (folder / "cmake_install.cmake").exists():
        _configure(folder, [*_first_arguments(), *arguments])
    elif not _is_of_these_sources(folder):
        raise SystemExit(f"foldwise: {folder} is a build of other sources than {project.ROOT}. Name another build-dir.")
    elif arguments:
        _configure(folder, arguments)
    _cmake("--build", folder, "--target", "foldwise_cli", failure="the build failed.")


def install(folder: Path, prefix: Path) -> None:
    _cmake("--install", folder, "--prefix", prefix, "--strip", failure="the installation failed.")
    plugins = prefix / "lib/foldwise/plugins"
    if not all((plugins / plugin.name).exists() for plugin in plugins.glob("x86-64-*/*.so")):
        raise SystemExit(f"foldwise: {folder} lacks the baseline CPU level, so the wheel would fail on an older "
                         "processor. Run ./dev package, or add baseline to FOLDWISE_CPU_LEVELS.")
    if not (prefix / "lib/libfoldwise.so").exists():
        raise SystemExit(f"foldwise: {folder} installs the library outside lib. "
                         "Configure it with -DCMAKE_INSTALL_LIBDIR=lib.")
    _keep_only_the_soname(prefix / "lib")
    shutil.rmtree(prefix / "share")


def _first_arguments() -> list[str]:
    arguments = ["--preset", "release", "-DFOLDWISE_WARNINGS_AS_ERRORS=OFF", "-DCMAKE_INSTALL_LIBDIR=lib"]
    # CMake would prefer an active conda environment's libraries, which the loader does not find afterwards.
    if Path(sys.base_prefix, "conda-meta").is_dir():
        arguments.append(f"-DCMAKE_IGNORE_PREFIX_PATH={sys.base_prefix}")
    return arguments


def _is_of_these_sources(folder: Path) -> bool:
    sources = re.findall(r"^CMAKE_HOME_DIRECTORY:INTERNAL=(.*)", (folder / "CMakeCache.txt").read_text("utf-8"), re.M)
    return Path(sources[0]).resolve() == project.ROOT


def _configure(folder: Path, arguments: list[str]) -> None:
    _cmake("-S", project.ROOT, "-B", folder, "--log-level=WARNING", *arguments,
           failure=f"CMake could not configure the build. If a compiler or a library is missing: {_remedy()}")


def _cmake(*arguments: str | Path, failure: str) -> None:
    if not shutil.which("cmake"):
        raise SystemExit(f"foldwise: building needs CMake, a C++20 compiler and some libraries: {_remedy()}")
    if subprocess.run(["cmake", *arguments]).returncode != 0:
        raise SystemExit(f"foldwise: {failure}")


def _remedy() -> str:
    return f"on Debian 12, run\n  sudo apt-get install {' '.join(project.debian_packages())}"


def _keep_only_the_soname(lib: Path) -> None:
    """A wheel cannot hold links. CMake's files can name the library that is left, but pkg-config's cannot."""
    link = lib / "libfoldwise.so"
    soname, library = lib / link.readlink(), link.resolve()
    link.unlink()
    library.replace(soname)
    for targets in lib.glob("cmake/Foldwise/FoldwiseTargets-*.cmake"):
        targets.write_text(targets.read_text("utf-8").replace(library.name, soname.name), "utf-8")
    shutil.rmtree(lib / "pkgconfig")
