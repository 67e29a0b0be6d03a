from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

class Role(IntEnum):
    PLAIN = 0
    NEGATOR = 1
    INTENSIFIER = 2
    DOWNTONER = 3
    HYPOTHETICAL = 4
    CONTRAST = 5
    CONCESSION = 6
    CONJUNCTION = 7
    COMMA = 8
    FULL_STOP = 9
    EXCLAMATION = 10
    QUESTION = 11

class Context(IntEnum):
    NEGATED = 1
    INTENSIFIED = 2
    SOFTENED = 4
    IMAGINED = 8
    CONCEDED = 16
    BEFORE_CONTRAST = 32
    AFTER_CONTRAST = 64
    EXCLAIMED = 128
    ASKED = 256
    EMPHASISED = 512
    MODIFIER = 1024
    LONE_NEGATOR = 2048
    LOOSELY_NEGATED = 4096

def match_phrases(words: NDArray[np.int32], ends: NDArray[np.int32], trie: dict[Any, Any]) -> NDArray[np.int32]: ...

class Rules:
    def __init__(
        self, reaches: tuple[int, int, int, int], factors: NDArray[np.float64], **constants: float
    ) -> None: ...
    def apply(
        self,
        terms: NDArray[np.int32],
        ends: NDArray[np.int32],
        is_emphasised: NDArray[np.bool_],
        term_roles: NDArray[np.uint8],
        ratings: NDArray[np.float32],
        is_valence: bool,
        is_intensity: bool,
    ) -> tuple[NDArray[np.uint16], NDArray[np.float64], NDArray[np.float64]]: ...
