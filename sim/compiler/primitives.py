"""Single machine operations on signed 64-bit words, as plain Python performs them.

`lower_primitives` gives each its compiled form. Shift distances count modulo 64 in both.
"""

import ctypes
import struct
from collections.abc import Callable
from typing import Any, NewType, TypeVar

from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T", bound=tuple[Any, ...])
Address = NewType("Address", int)
"""Where some memory begins, or 0. Whoever hands one to a kernel must keep that memory alive."""
KernelAddress = NewType("KernelAddress", int)
"""Where a kernel's code begins, or 0."""
WORD = (1 << 64) - 1
KERNEL_TYPE = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)
RAISED = -1
"""What a kernel returns when it ends in an exception."""


def signed(number: int) -> int:
    """The lowest 64 bits of `number`, read as a signed word. For plain Python only."""
    return (int(number) + (1 << 63) & WORD) - (1 << 63)


def wrapping_add(a: int, b: int) -> int:
    return signed(a + b)


def wrapping_multiply(a: int, b: int) -> int:
    return signed(a * b)


def shift_up(word: int, distance: int) -> int:
    return signed(int(word) << (int(distance) & 63))


def shift_down(word: int, distance: int) -> int:
    """Shift in zeros. Unlike `>>`, every vector unit can do this."""
    return signed((int(word) & WORD) >> (int(distance) & 63))


def count_bits(word: int) -> int:
    return (int(word) & WORD).bit_count()


def lowest_bit(word: int) -> int:
    """The place of the lowest set bit; 64 if there is none."""
    return count_bits((word & -word) - 1)


def highest_bit(word: int) -> int:
    """The place of the highest set bit of a word that is not negative; -1 if there is none."""
    return int(word).bit_length() - 1


def highest_short_bit(word: int) -> int:
    """As `highest_bit` for a word from 1 up to 2**52. It is read off a float, which AVX2 can do."""
    return highest_bit(word) if word else -1023


def moved(address: Address, distance: int) -> Address:
    """The address that lies `distance` bytes further on."""
    return Address(address + distance)


def read_address(address: Address, index: int) -> Address:
    return Address(read_word(address, index))


def read_kernel(address: Address, index: int) -> KernelAddress:
    return KernelAddress(read_word(address, index))


def address_of_array(array: NDArray[Any]) -> Address:
    if array.size and array.flags.writeable and array.flags.c_contiguous:  # four times as quick
        return Address(ctypes.addressof(ctypes.c_char.from_buffer(array.data)))
    return Address(array.ctypes.data)


def read_word(address: Address, index: int) -> int:
    return ctypes.c_int64.from_address(address + 8 * index).value


def write_word(address: Address, index: int, word: int) -> None:
    ctypes.c_int64.from_address(address + 8 * index).value = word


def read_like(example: T, address: Address) -> T:
    """Consecutive words, read as the integers, floats or truth values in `example`."""
    values = struct.unpack(word_format(example), ctypes.string_at(address, 8 * len(example)))
    return tuple(type(like)(value) for like, value in zip(example, values, strict=True))  # type: ignore[return-value]


def word_format(example: tuple[Any, ...]) -> str:
    """How the `struct` module packs what `read_like` reads. For plain Python only."""
    return "".join("d" if isinstance(value, float) else "q" for value in example)


def call_kernel(kernel: KernelAddress, address: Address, b: int, c: int) -> int:
    result: int = KERNEL_TYPE(kernel)(address, b, c)
    return result


def whole_number(answer: Any) -> int:
    """`answer`, which must be an integer: a plain cast would quietly turn 2.7 into 2."""
    if isinstance(answer, bool) or not hasattr(answer, "__index__"):
        raise TypeError(f"it returned {answer!r}, which is not a move")
    return int(answer) if answer == signed(answer) else -1


def is_compiled() -> bool:
    return False


def yes_or_no(function: F) -> F:
    """Have the compiler refuse `function` unless it returns a truth value or a whole number."""
    function.__dict__["yes_or_no"] = True
    return function


def separate(function: F) -> F:
    """Keep `function` out of its callers. Nearly every other function is inlined."""
    function.__dict__["separate"] = True
    return function


def hot_loop(name: str) -> Callable[[F], F]:
    """Mark a loop over the lanes, so that the benchmark can say whether it was vectorised."""

    def mark(function: F) -> F:
        function.__dict__["hot_loop"] = name
        return separate(function)

    return mark
