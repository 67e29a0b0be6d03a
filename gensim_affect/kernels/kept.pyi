from numpy.typing import ArrayLike

class Sampler:
    def __init__(self, keep: ArrayLike, words: int, *, window: int, shrink: bool) -> None: ...
