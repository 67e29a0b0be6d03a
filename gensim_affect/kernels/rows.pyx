"""Input vectors, of words or of tags."""

import numpy as np

cimport cython


@cython.final
cdef class Rows:
    """A matrix to train in place. As in gensim, locks[i % len(locks)] scales each change to row i."""

    def __init__(self, vectors not None, locks=(1,)):
        self.vectors = vectors
        locks = np.require(locks, np.float32, "CA")
        self.locks = locks[:1] if (locks == locks[:1]).all() else locks  # one lock needs no looking up
        self.count, self.size = vectors.shape
        self.writable = vectors.flags.writeable
        if not 0 < self.locks.shape[0] < 2**32 or not self.size:
            raise ValueError("vectors need a size, and at least one lock")
