"""A reader for each published layout. Each returns None for a source that is not in its layout."""

from ..scales import Ratings
from ..tables import Table
from . import emoji_ranking, general_inquirer, loughran_mcdonald, norms, sentiwordnet, sentiws


def ratings_of(table: Table) -> Ratings | None:
    """For a layout whose ratings must be worked out from several cells."""
    for layout in (emoji_ranking, general_inquirer, loughran_mcdonald, sentiwordnet, sentiws):
        if ratings := layout.read(table):
            return dict(ratings)
    return None


def described(table: Table) -> Table:
    """The table, with the headings and the scale of its published layout if it has one."""
    return norms.vader(table) or norms.warriner(table) or norms.glasgow(table) or norms.nrc_vad(table) or table
