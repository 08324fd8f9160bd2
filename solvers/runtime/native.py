"""What the compiled kernels stand on: a caching `njit`, and instructions that Numba lacks."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic
from numpy.typing import NDArray

from .compiling import Cached, Compiled, remember_source

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

LANES = 8
"""`add_lanes` touches this many words, so its arrays need as many to spare at the end."""

_I32, _I64 = ir.IntType(32), ir.IntType(64)


def kernel(function: Function) -> Function:
    """Compile on first use, to run without the GIL, and keep the code in the user's cache."""
    return cast(Function, Cached(function, nogil=True, error_model="numpy"))


def inline(function: Function) -> Function:
    """A helper of kernels, which LLVM folds into its callers."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    return cast(Function, Compiled(function, error_model="numpy", **options))


def instruction(typer: Callable[..., Any]) -> Callable[..., Any]:
    """A helper of kernels that writes its own LLVM code."""
    remember_source(typer)
    return cast(Callable[..., Any], intrinsic(typer))


@instruction
def raw(typing: Any, array: Any) -> Any:
    """A pointer to an argument's data: indexing it skips the test for negative indices."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return context.make_array(array)(context, builder, args[0]).data

    return numba.types.CPointer(array.dtype)(array), emit


@instruction
def prefetch(typing: Any, pointer: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = builder.bitcast(builder.gep(args[0], [args[1]]), ir.IntType(8).as_pointer())
        kind = ir.FunctionType(ir.VoidType(), [address.type, _I32, _I32, _I32])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(function, [address, _I32(1), _I32(3), _I32(1)])
        return context.get_dummy_value()

    return numba.void(pointer, numba.int64), emit


@instruction
def lowest_bit(typing: Any, word: Any) -> Any:
    """The index of the lowest set bit."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], ir.IntType(1)(0))

    return numba.int64(numba.int64), emit


@instruction
def add_lanes(typing: Any, target: Any, at: Any, source: Any, start: Any, count: Any) -> Any:
    """target[at + i] += source[start + i] for i < min(count, LANES), as one vector addition."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = ir.VectorType(_I64, LANES)
        into, origin = (
            builder.bitcast(builder.gep(args[i], [args[i + 1]]), vector.as_pointer())
            for i in (0, 2)
        )
        zero = vector(None)
        first = builder.insert_element(zero, args[4], _I32(0))
        counts = builder.shuffle_vector(first, zero, ir.VectorType(_I32, LANES)(None))
        wanted = builder.icmp_signed("<", vector([_I64(i) for i in range(LANES)]), counts)
        addend = builder.select(wanted, builder.load(origin, align=8), zero)
        builder.store(builder.add(builder.load(into, align=8), addend), into, align=8)
        return context.get_dummy_value()

    return numba.void(target, numba.int64, source, numba.int64, numba.int64), emit


def to_words(numbers: list[int], width: int) -> Array:
    """Non-negative integers as `width` 64-bit words each, least significant first."""
    data = b"".join(number.to_bytes(8 * width, "little") for number in numbers)
    return np.frombuffer(data, "<i8").astype(np.int64)


def from_words(words: Array, width: int) -> list[int]:
    data, size = words.astype("<i8").tobytes(), 8 * width
    return [int.from_bytes(data[i : i + size], "little") for i in range(0, len(data), size)]
