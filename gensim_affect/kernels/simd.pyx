"""Chooses the instruction set, once, at import."""

import os


cdef extern from "simd_sets.h":
    const float KERNEL_SQUARE_FLOOR "SQUARE_FLOOR"
    int supported_primitives(const Primitives **found)


VARIABLE = "GENSIM_AFFECT_SIMD"
SQUARE_FLOOR = KERNEL_SQUARE_FLOOR  # what a cosine score adds to each squared length

cdef const Primitives *found[3]
cdef int found_count = supported_primitives(found)
cdef const Primitives *chosen


cdef const Primitives *chosen_primitives() noexcept nogil:
    return chosen


def supported():
    """The instruction sets that this processor runs, slowest first."""
    return [found[at].name.decode() for at in range(found_count)]


def active():
    """The instruction set in use."""
    return chosen.name.decode()


def use(name):
    """Make kernels built from now on use this instruction set."""
    global chosen
    if name not in supported():
        raise ValueError(f"{VARIABLE} is {name!r}, but this machine runs only {', '.join(supported())}")
    chosen = found[<int>supported().index(name)]


use(os.environ.get(VARIABLE, "").lower() or supported()[found_count - 1])
