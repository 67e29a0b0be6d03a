"""Plain tables of scores, of which only the scale and the headings need to be known."""

from dataclasses import replace

from ..names import VAD
from ..tables import Table, mostly, number


def vader(table: Table) -> Table | None:
    """Hutto & Gilbert (2014): token, mean, deviation and [raw ratings], with no header."""
    if table.header or table.width < 4 or not mostly(lambda cell: str(cell).startswith("["), table.sample(3)):
        return None
    header = ["word", "valence", "sd", "raw ratings"]
    return replace(table, header=header + [""] * (table.width - 4), scale=(-4, 4))


def warriner(table: Table) -> Table | None:
    """Warriner, Kuperman & Brysbaert (2013)."""
    if table.positions.keys().isdisjoint({"vmeansum", "ameansum", "dmeansum"}):
        return None
    return replace(table, scale=(1, 9))


def glasgow(table: Table) -> Table | None:
    """Scott et al. (2019). Its other columns, such as CNC, end at 7, and need `scale`."""
    if not table.positions.keys() >= {"val", "arou"}:
        return None
    return replace(table, scale=(1, 9))


def nrc_vad(table: Table) -> Table | None:
    """Mohammad (2018): word, valence, arousal and dominance from 0 to 1. Version 2 is signed, and needs no reader."""
    if table.word_position is not None or (table.header and not table.positions.keys() >= set(VAD)):
        return None
    positions = [table.positions[name] for name in VAD] if table.header else [1, 2, 3]
    if not table.header and any(map(table.sample, range(4, table.width))):
        return None
    columns = [list(map(number, table.sample(at))) for at in positions]
    if not all(mostly(lambda score: 0 <= score <= 1, scores) for scores in columns):
        return None
    # A stray score must be refused by the scale, but a signed table has too many such to be this one.
    negatives = sum(score < 0 for scores in columns for score in scores)
    if negatives > 0.02 * sum(map(len, columns)):
        return None
    return replace(table, header=table.header or ["word", *VAD], scale=(0, 1))
