"""Pickles that carry a notebook's classes and lambdas, and fingerprints of them for the journal."""
import dis
import hashlib
import importlib.machinery
import io
import os
import pickle
import re
import site
import sys
import sysconfig
import types
from pathlib import Path
from typing import Any

import cloudpickle


class _Pickler(cloudpickle.CloudPickler):  # type: ignore[misc]
    """cloudpickle gives a class that it copies a random id. With that, no two runs would have the same pickle, and to
    load one would overwrite the methods of the caller's own class. So the id is left out."""

    def reducer_override(self, value: Any) -> Any:
        reduced = super().reducer_override(value)
        if not isinstance(value, type) or reduced is NotImplemented:
            return reduced
        arguments = (None if isinstance(one, str) and re.fullmatch("[0-9a-f]{32}", one) else one for one in reduced[1])
        return (reduced[0], tuple(arguments), *reduced[2:])


class _Fingerprinter(_Pickler):
    """Leaves out what differs between runs of the same code, and notes the packages that it meets."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.packages = {"numpy", "pandas"}
        self.late_imports: set[str] = set()  # Those inside functions, which only a worker may ever load.

    def persistent_id(self, value: Any) -> Any:
        if type(value) is str:  # Pickle records whether equal strings are one object, which varies from run to run.
            return value.encode(errors="surrogatepass")
        is_words = type(value) in (set, frozenset) and all(type(one) is str for one in value)
        return sorted(value) if is_words else None

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, types.CodeType):  # A notebook names each cell after its process.
            self.late_imports.update(one.argval for one in dis.get_instructions(value) if one.opname == "IMPORT_NAME")
            return tuple, ((value.co_code, value.co_consts, value.co_names, value.co_varnames, value.co_argcount),)
        module = value.__name__ if isinstance(value, types.ModuleType) else getattr(value, "__module__", None)
        if isinstance(module, str):
            self.packages.add(module.partition(".")[0])
        return super().reducer_override(value)


def dumps(value: Any) -> bytes:
    file = io.BytesIO()
    _Pickler(file).dump(value)
    return file.getvalue()


def local_modules() -> dict[str, str]:
    """The files of the modules that are loaded but not installed, and so may be edited without a new version."""
    installed = (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages())
    files = {name: vars(module).get("__file__") for name, module in list(sys.modules.items())
             if isinstance(module, types.ModuleType) and name.partition(".")[0] not in ("__main__", "__mp_main__")}
    return {name: file for name, file in files.items()
            if isinstance(file, str) and not file.startswith(installed) and os.path.isfile(file)}


def _files_of(module: str) -> list[str]:
    """The files of a module and of its parent packages, found without importing them."""
    files, folders = [], None
    for name in module.split("."):
        spec = importlib.machinery.PathFinder.find_spec(name, folders)
        if spec is None:
            break
        files += [spec.origin] if spec.origin else []
        folders = list(spec.submodule_search_locations or ())
    return files


def digest_of(data: Any) -> bytes:
    """A digest of a table. Without a memo, equal tables have equal pickles however their strings are shared."""
    digest = hashlib.sha256()
    pickler = pickle.Pickler(types.SimpleNamespace(write=digest.update), protocol=4)
    pickler.fast = True
    pickler.dump(data)
    return digest.digest()


def fingerprint(recipe: Any, data_digest: bytes) -> str:
    """A digest of the recipe, the versions of its packages, any local code that it may call, and the data."""
    file = io.BytesIO()
    pickler = _Fingerprinter(file)
    pickler.dump(recipe)
    packages = sorted(pickler.packages - {"foldwise", "__main__"})
    versions = [(name, getattr(sys.modules.get(name), "__version__", None)) for name in packages]
    digest = hashlib.sha256(data_digest + file.getvalue() + repr((sys.version, versions)).encode())
    local = local_modules()
    files = {file for module in pickler.late_imports for file in _files_of(module) if os.path.isfile(file)}
    if any(name.partition(".")[0] in packages for name in local):
        files.update(local.values())
    for path in sorted(files):
        digest.update(Path(path).read_bytes())
    return digest.hexdigest()
