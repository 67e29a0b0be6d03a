from collections.abc import Container, Hashable, Iterable

def has_stretch(word: str) -> bool: ...

class EditIndex:
    def __init__(self, entries: Iterable[str]) -> None: ...
    def near(self, word: str) -> list[str]: ...

def suspects(
    words: list[Hashable],
    rows: list[int],
    listed: Container[Hashable],
    real_words: Container[str],
    inflections: Container[str],
    index: EditIndex,
) -> list[int]: ...
