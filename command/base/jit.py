"""The one way that code is compiled."""

from collections.abc import Callable
from typing import Any, NoReturn, TypeVar, cast

import numba
from numba.core import cpu, types

from command.base.errors import InputError
from command.base.kernel_cache import attach_cache

Function = TypeVar("Function", bound=Callable[..., Any])

# Each only saves time, so any that this numba lacks is left out.
_SAVINGS = {"_nrt": False, "no_cfunc_wrapper": True}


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


def require_compiler() -> None:
    """Kernels use vector instructions and raw addresses, which plain Python cannot run."""
    if numba.config.DISABLE_JIT:
        _refuse()


def _refuse(*arguments: Any) -> NoReturn:
    remedy = "Unset it, or set it to 0."
    raise InputError("a battle can only run compiled", "NUMBA_DISABLE_JIT", remedy)


def _external(function: Function, nogil: bool) -> Function:
    if numba.config.DISABLE_JIT:
        return cast(Function, _refuse)
    compiled = numba.njit(error_model="numpy", nogil=nogil, **_known(_SAVINGS))(function)
    attach_cache(compiled)
    return cast(Function, compiled)


def _internal(function: Function, forceinline: bool) -> Function:
    options = _known(_SAVINGS | {"no_cpython_wrapper": True})
    compiled = numba.njit(error_model="numpy", forceinline=forceinline, **options)(function)
    if specialise := getattr(compiled, "get_call_template", None):
        # Numba would compile a copy for each width of integer, and for each constant argument.
        def widened(args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
            wide = (types.int64 if isinstance(a, types.Integer) else a for a in args)
            return specialise(tuple(map(types.unliteral, wide)), keywords)

        compiled.get_call_template = widened
    return cast(Function, compiled)


def _known(options: dict[str, bool]) -> dict[str, bool]:
    return {name: on for name, on in options.items() if hasattr(cpu.CPUTargetOptions, name)}
