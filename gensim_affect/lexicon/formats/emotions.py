"""A column for each emotion, as in FEEL (Abdaoui et al. 2017) and the translations of EmoLex."""

from dataclasses import replace

from ..columns import column_scores, vad_positions
from ..names import EMOTIONS, POLES, category_of, meaning_of
from ..scales import Scores
from ..tables import Table, is_number, mostly, number


def read(table: Table, word_at: int) -> dict[str, Scores] | None:
    named = {category_of(heading): at for at, heading in enumerate(table.header) if at != word_at}
    positions = {name: at for name, at in named.items() if name and mostly(is_number, table.sample(at))}
    others = vad_positions(table) or _polarity_position(table)
    # Positive and negative may be counts of votes, and emotions beside norms may have a scale of their own.
    marks = {name: at for name, at in positions.items() if mostly(_is_share, table.sample(at))}
    positions = marks if others else {name: at for name, at in positions.items() if name in EMOTIONS or name in marks}
    has_both_poles = positions.keys() >= set(POLES[0])
    if not (has_both_poles or positions.keys() & EMOTIONS - {"happiness"}):
        return None

    scores = {name: column_scores(table, word_at, at, name) for name, at in (others | positions).items()}
    for name in positions if others else ():
        is_mark = all(map(_is_share, scores[name].values))
        scores[name] = replace(scores[name], are_ratings=is_mark, scale=None)
    return scores


def _is_share(cell: object) -> bool:
    return 0 <= number(cell) <= 1


def _polarity_position(table: Table) -> dict[str, int]:
    found = [at for at, heading in enumerate(table.header) if meaning_of(heading) == "score"]
    return {"valence": found[0]} if len(found) == 1 else {}
