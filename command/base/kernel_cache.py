"""Keeps compiled kernels on disk.

Numba's own cache keeps stale code when a callee in another file changes, runs code in which a bit
has changed, and must be writable. Here a module's folder is named after its source and all that it
imports from this package, and a file after its signature and processor.
"""

import hashlib
import pickle
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import compiler, serialize

from command.base.atomic import replacing
from command.base.cache_folder import users_cache, writable_cache

PACKAGE_PARENT = Path(__file__).resolve().parents[2]
_IMPORT = re.compile(r"^from (command[\w.]*) import ([\w, ]*)", re.MULTILINE)


def attach_cache(compiled: Any) -> None:
    """Gives a kernel this cache or, if this numba has no place for it, numba's own."""
    function = compiled.py_func
    if _can_replace_cache(compiled):
        compiled._cache = _Cache(function, compiled.targetctx.codegen().magic_tuple)
        return
    usual = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(writable_cache() / _folder_name(function.__module__))
    try:
        compiled.enable_caching()
    finally:
        numba.config.CACHE_DIR = usual


def is_cached(compiled: Any, signature: tuple[Any, ...]) -> bool:
    """Whether a kernel is ready, or has only to be read from the cache."""
    if signature in compiled.overloads:
        return True
    if isinstance(own := getattr(compiled, "_cache", None), _Cache):
        return own.read(signature) is not None
    return any(Path(compiled.stats.cache_path).glob(f"*.{compiled.__name__}-*.nbc"))


def _can_replace_cache(compiled: Any) -> bool:
    """These are all the private parts that it needs."""
    return (
        hasattr(getattr(compiled, "_cache", None), "load_overload")
        and hasattr(compiler.CompileResult, "_reduce")
        and hasattr(compiler.CompileResult, "_rebuild")
        and hasattr(compiled.targetctx.codegen(), "magic_tuple")
    )


class _Cache:
    """A file that is damaged, or that cannot be written, costs a compile and nothing worse."""

    def __init__(self, function: Callable[..., Any], processor: Callable[[], object]) -> None:
        self._function, self._processor = function, processor
        self.cache_path = str(users_cache() / _folder_name(function.__module__))

    def load_overload(self, signature: Any, context: Any) -> Any:
        if (packed := self.read(signature)) is None:
            return None
        # Unpickled as numba does, from the user's own cache.
        return compiler.CompileResult._rebuild(context, *pickle.loads(packed))

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:  # it holds addresses that last only for this run
            return
        name, packed = self._name(signature), serialize.dumps(result._reduce())
        path = writable_cache() / name
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(_checksum(name, packed) + packed)

    def read(self, signature: Any) -> bytes | None:
        name = self._name(signature)
        for folder in (users_cache, writable_cache):
            with suppress(OSError):
                stored = (folder() / name).read_bytes()
                if stored[:32] == _checksum(name, stored[32:]):
                    return stored[32:]
        return None

    def _name(self, signature: Any) -> str:
        key = hashlib.sha256(repr((signature, self._processor())).encode()).hexdigest()[:24]
        return f"{_folder_name(self._function.__module__)}/{self._function.__name__}-{key}.nbc"


def _checksum(name: str, packed: bytes) -> bytes:
    """It covers the name, so that code under another processor's name is never run."""
    return hashlib.sha256(name.encode() + packed).digest()


@cache
def _folder_name(module: str) -> str:
    reached, waiting = set(), {module}
    while waiting:
        reached |= waiting
        waiting = {name for each in waiting for name in _imports(each)} - reached
    platform = (numba.__version__, sys.version_info[:2], bool(numba.config.BOUNDSCHECK))
    text = repr(platform) + "".join(map(_source, sorted(reached)))
    return f"{module}-{hashlib.sha256(text.encode()).hexdigest()[:16]}"


@cache
def _source(module: str) -> str:
    path = PACKAGE_PARENT.joinpath(*module.split(".")).with_suffix(".py")
    return path.read_text(encoding="utf-8") if path.is_file() else ""


@cache
def _imports(module: str) -> set[str]:
    found = _IMPORT.findall(_source(module))
    submodules = {f"{package}.{name}" for package, names in found for name in names.split(", ")}
    return {package for package, _ in found} | set(filter(_source, submodules))
