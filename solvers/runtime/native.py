"""What the compiled kernels stand on: a caching `njit`, and instructions that Numba lacks."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic
from numpy.typing import NDArray

from .compiling import cached, jit

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

_I32 = ir.IntType(32)


def kernel(function: Function) -> Function:
    """Compile on first use, to run without the GIL, and keep the code in the user's cache."""
    return cast(Function, cached(function, nogil=True))


def inline(function: Function) -> Function:
    """A helper of kernels, which LLVM folds into its callers."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    return cast(Function, jit(function, **options))


def instruction(typer: Callable[..., Any]) -> Callable[..., Any]:
    """A helper of kernels that writes its own LLVM code."""
    return cast(Callable[..., Any], intrinsic(typer))


@instruction
def raw(typing: Any, array: Any) -> Any:
    """A pointer to an argument's data: indexing it skips the test for negative indices."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return context.make_array(array)(context, builder, args[0]).data

    return numba.types.CPointer(array.dtype)(array), emit


@instruction
def all_raw(typing: Any, arrays: Any) -> Any:
    """The same for each array of a named tuple."""
    members = [numba.types.CPointer(array.dtype) for array in arrays]
    pointers = numba.types.BaseTuple.from_types(members, arrays.instance_class)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        each = ((array, builder.extract_value(args[0], i)) for i, array in enumerate(arrays))
        data = [context.make_array(array)(context, builder, one).data for array, one in each]
        return context.make_tuple(builder, pointers, data)

    return pointers(arrays), emit


@instruction
def prefetch(typing: Any, pointer: Any, index: Any) -> Any:
    """Start fetching pointer[index] from memory, without waiting for it."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = builder.bitcast(builder.gep(args[0], [args[1]]), ir.IntType(8).as_pointer())
        kind = ir.FunctionType(ir.VoidType(), [address.type, _I32, _I32, _I32])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        for_writing, in_every_cache, as_data = _I32(1), _I32(3), _I32(1)
        builder.call(function, [address, for_writing, in_every_cache, as_data])
        return context.get_dummy_value()

    return numba.void(pointer, numba.int64), emit


@instruction
def lowest_bit(typing: Any, word: Any) -> Any:
    """The index of the lowest set bit."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], ir.IntType(1)(0))

    return numba.int64(numba.int64), emit


@instruction
def bit_count(typing: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return numba.int64(numba.int64), emit


def to_words(numbers: list[int], width: int) -> Array:
    """Non-negative integers as `width` 64-bit words each, least significant first."""
    data = b"".join(number.to_bytes(8 * width, "little") for number in numbers)
    return np.frombuffer(data, "<i8").astype(np.int64)


def from_words(words: Array, width: int) -> list[int]:
    data, size = words.astype("<i8").tobytes(), 8 * width
    return [int.from_bytes(data[i : i + size], "little") for i in range(0, len(data), size)]
