"""LIWC's dictionaries: numbered categories between two lines of "%", then each word with its categories' numbers."""

import re

from ..delimited import Line
from ..scales import Ratings, with_valence
from ..tables import SAMPLED_ROWS

PADDING = ' \t,;"'
CATEGORY = re.compile(r'(\d+)[\s,;"]+([^\s,;"]+).*')
TABBED_ENTRY = re.compile(r'([^\t]*[^\t "])[ "]*\t([\d\s,;"]+)')
ENTRY = re.compile(r'(.+?)"?[\s,;]+([\d\s,;"]+)')  # here a number cannot end a phrase
# In "kind <of>131/125", the first category holds only beside another word, and the second otherwise.
CONDITION = re.compile(r"(?<=\t)(<[^>\t]*>|\([\d ]+\))\d+/?")
CONTEXT = re.compile(r"\(\w[^)]*\) | \(\w[^)]*\)")  # "(i) like" is an entry for "like" after "i"


def read(source: str, lines: list[Line], name: str) -> Ratings | None:
    """A category is 1 for its words and 0 for the dictionary's others. Entries that depend on context are left out."""
    marks = [at for at, (_, line) in enumerate(lines) if line.strip(PADDING) == "%"][:2]
    if len(marks) < 2 or marks[0] >= SAMPLED_ROWS:
        if name.endswith(".dic") and not any(re.search(r"[\t ,;]-\.?\d", line) for _, line in lines):
            raise ValueError(f"{source} does not name its categories between two lines of '%', as a LIWC file must")
        return None

    names = {}
    for row, line in lines[marks[0] + 1 : marks[1]]:
        if not (category := CATEGORY.fullmatch(line.strip(PADDING))):
            raise ValueError(f"{source}, {row}: a category is a number and a name, not {line!r:.80}")
        names[int(category[1])] = category[2].lower()
    marked: Ratings = {category: {} for category in names.values()}
    for row, line in lines[marks[1] + 1 :]:
        plain = CONDITION.sub("", line).lstrip(' "')
        entry = TABBED_ENTRY.fullmatch(plain) or ENTRY.fullmatch(plain)
        numbers = list(map(int, re.findall(r"\d+", entry[2]))) if entry else []
        if not (entry and names.keys() >= set(numbers)):
            raise ValueError(f"{source}, {row}: {line!r:.80} is not a word with the numbers of listed categories")
        for number in numbers if not CONTEXT.search(entry[1]) else ():
            marked[names[number]][entry[1]] = 1.0

    unmarked = {word: 0.0 for words in marked.values() for word in words}
    if not unmarked:
        raise ValueError(f"{source} rates no word")
    return with_valence({category: unmarked | words for category, words in marked.items()})
