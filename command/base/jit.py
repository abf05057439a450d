"""The one way that code is compiled, and where the result is cached.

Numba's own cache keeps stale code when a callee in another file changes. Here each module's
folder is named after a hash of its source and of everything it imports from this package.
"""

import atexit
import hashlib
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import caching, types

Function = TypeVar("Function", bound=Callable[..., Any])

PACKAGE_PARENT = Path(__file__).resolve().parents[2]
_IMPORT = re.compile(r"^from (command[\w.]*) import ([\w, ]*)", re.MULTILINE)


def kernel(function: Function) -> Function:
    """Compiles a function that Python calls. It cannot allocate, and has no bounds checks."""
    return _external(function, nogil=False)


def split_kernel(function: Function) -> Function:
    """Like `kernel`, for one that several threads run at once."""
    return _external(function, nogil=True)


def inline(function: Function) -> Function:
    """Compiles a function that only compiled code calls, into its callers."""
    return _internal(function, forceinline=True)


def routine(function: Function) -> Function:
    """Like `inline`, for a function too large or too rarely run to copy into each caller."""
    return _internal(function, forceinline=False)


def direct(compiled: Function, *arguments: Any) -> Function:
    """A kernel that takes only arguments like these, and so spends no time on their types."""
    return cast(Function, cast(Any, compiled).compile(tuple(map(numba.typeof, arguments))))


def is_cached(compiled: Any) -> bool:
    """Whether a kernel is ready, or has only to be read from the cache."""
    return bool(compiled.overloads) or any(Path(compiled._cache.cache_path).glob("*.nbc"))


def _external(function: Function, nogil: bool) -> Function:
    options = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "nogil": nogil}
    compiled = numba.njit(**options)(function)
    compiled._cache = _Cache(function)
    return cast(Function, compiled)


def _internal(function: Function, forceinline: bool) -> Function:
    compiled = numba.njit(
        _nrt=False,
        error_model="numpy",
        forceinline=forceinline,
        no_cpython_wrapper=True,
        no_cfunc_wrapper=True,
    )(function)
    specialise = compiled.get_call_template

    # Numba would compile a copy for each width of integer, and for each constant argument.
    def widened(args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        wide = [types.int64 if isinstance(a, types.Integer) else types.unliteral(a) for a in args]
        return specialise(tuple(wide), keywords)

    compiled.get_call_template = widened
    return cast(Function, compiled)


@cache
def cache_folder() -> Path:
    """The user's cache folder, or a temporary one where that cannot be written."""
    folder = Path(
        os.environ.get("COMMAND_CACHE_DIR") or platformdirs.user_cache_dir("command-battle")
    )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        folder = Path(tempfile.mkdtemp(prefix="command-battle-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


@cache
def _source(module: str) -> str:
    path = PACKAGE_PARENT.joinpath(*module.split(".")).with_suffix(".py")
    return path.read_text(encoding="utf-8") if path.is_file() else ""


@cache
def _imports(module: str) -> set[str]:
    found = _IMPORT.findall(_source(module))
    submodules = {f"{package}.{name}" for package, names in found for name in names.split(", ")}
    return {package for package, _ in found} | set(filter(_source, submodules))


@cache
def source_digest(module: str) -> str:
    reached, waiting = set(), {module}
    while waiting:
        reached |= waiting
        waiting = {name for each in waiting for name in _imports(each)} - reached
    platform = (numba.__version__, sys.version_info[:2], bool(numba.config.BOUNDSCHECK))
    text = repr(platform) + "".join(map(_source, sorted(reached)))
    return hashlib.sha256(text.encode()).hexdigest()[:16]


class _Locator(caching._CacheLocator):
    def __init__(self, function: Callable[..., Any], path: str) -> None:
        self._module = function.__module__
        self._py_file = path

    @classmethod
    def from_function(cls, function: Callable[..., Any], path: str) -> "_Locator":
        return cls(function, path)

    def get_cache_path(self) -> str:
        return str(cache_folder() / f"{self._module}-{source_digest(self._module)}")

    def get_source_stamp(self) -> str:
        return source_digest(self._module)

    def get_disambiguator(self) -> str:
        return "kernel"


class _CacheImpl(caching.CompileResultCacheImpl):
    _locator_classes = [_Locator]


class _CheckedFile(caching.IndexDataCacheFile):
    """A cache file with a digest, since numba would run machine code in which a bit had changed."""

    def _save_data(self, name: str, data: Any) -> None:
        packed = self._dump(data)
        with self._open_for_write(self._data_path(name)) as file:
            file.write(hashlib.sha256(packed).digest() + packed)

    def _load_data(self, name: str) -> Any:
        stored = Path(self._data_path(name)).read_bytes()
        if stored[:32] != hashlib.sha256(stored[32:]).digest():
            raise ValueError(f"{name} is damaged")
        return caching.pickle.loads(stored[32:])  # as numba does, from the user's own cache


class _Cache(caching.Cache):
    """A cache whose faults cost a compile, and nothing worse."""

    _impl_class = _CacheImpl

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file.__class__ = _CheckedFile

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            # Not the public method, which first imports all of numba's library, to no purpose.
            return self._load_overload(signature, context)
        except Exception:
            shutil.rmtree(self.cache_path, ignore_errors=True)
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        try:
            super().save_overload(signature, result)
        except OSError:
            self.disable()
