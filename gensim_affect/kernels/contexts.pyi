from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

class Role(IntEnum):
    PLAIN = 0
    NEGATOR = 1
    INTENSIFIER = 2
    DOWNTONER = 3
    EXCESS = 4
    HYPOTHETICAL = 5
    CONTRAST = 6
    CONCESSION = 7
    CONJUNCTION = 8
    COMMA = 9
    FULL_STOP = 10
    EXCLAMATION = 11
    QUESTION = 12

class Context(IntEnum):
    NEGATED = 1
    INTENSIFIED = 2
    SOFTENED = 4
    EXCESSIVE = 8
    IMAGINED = 16
    CONCEDED = 32
    BEFORE_CONTRAST = 64
    AFTER_CONTRAST = 128
    EXCLAIMED = 256
    ASKED = 512
    LONE_NEGATOR = 1024
    MODIFIER = 2048
    LOOSELY_NEGATED = 4096
    EMPHASISED = 4096

def match_phrases(words: NDArray[np.int32], ends: NDArray[np.int32], trie: dict[Any, Any]) -> NDArray[np.int32]: ...
def find_contexts(
    roles: NDArray[np.uint8],
    is_rated: NDArray[np.uint8],
    ends: NDArray[np.int32],
    negator_reach: int,
    close_reach: int,
    modifier_reach: int,
    hypothetical_reach: int,
) -> NDArray[np.uint16]: ...
