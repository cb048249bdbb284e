"""Let the kernel be many small functions, which Numba joins into one."""

from collections.abc import Callable
from typing import Any

from numba import njit, types
from numba.extending import overload, register_jitable

_INLINED: Any = {"error_model": "numpy", "forceinline": True}
inline: Any = register_jitable(**_INLINED)
# For a function with one caller, which then need not be compiled twice.
paste: Any = njit(inline="always")
outline: Any = register_jitable(error_model="numpy")


def _nothing(net: Any, *arguments: Any) -> None:
    pass


def only_if(option: str) -> Callable:
    """Like ``inline``, but leave the function out if the option is compiled in as off.

    It could never be called, and compiling it would only lengthen the first wait.
    """

    def register(function: Callable) -> Callable:
        def choose(net: Any, *arguments: Any) -> Callable:
            is_off = net.kinds[option] in (types.IntegerLiteral(0), types.none)
            return _nothing if is_off else function

        overload(function, jit_options=_INLINED, strict=False)(choose)
        return function

    return register
