"""The sentiment command."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ..corpus.columns import named_column, text_column
from ..corpus.formats import open_table, output_format
from ..corpus.labels import is_missing, parse_labels
from ..corpus.sampling import Example, sample_examples
from ..corpus.table import Table, text_at
from . import files
from .lexica import chosen_lexicon
from .messages import say
from .tables import read_options, write_rated

if TYPE_CHECKING:
    from ..rater import TextRater

FITTING_OPTIONS = ("label_column", "lexicon", "negators", "seed", "save_rater")


def sentiment(arguments: Namespace) -> None:
    """Fit a rater to a table's texts, or load one, and write the table with its ratings."""
    inputs = [arguments.input, arguments.rater, *(arguments.lexicon or [])]
    files.check_output(arguments.output, [*inputs, arguments.save_rater, arguments.report])
    files.check_output(arguments.save_rater, [*inputs, arguments.report])
    files.check_output(arguments.report, inputs)
    if arguments.report:
        from ..report import write_report  # before any work, since its extra may be missing
    rater = _saved_rater(arguments) if arguments.rater else _new_rater(arguments)
    with open_table(arguments.input, read_options(arguments)) as table:
        output_format(table, arguments.output)  # so that a mistake in it is found before fitting
        texts_at, labels_at = _columns(table, arguments)
        say(arguments, _description(table, texts_at))
        if not arguments.rater:
            _fit(rater, table, texts_at, labels_at, arguments)
        say(arguments, rater.summary())
        if arguments.save_rater:
            rater.save(arguments.save_rater)
        counts: Counter[str] = Counter()

        def rate(texts: list[str]) -> Any:
            ratings = rater.rate(texts)
            counts.update(_label_counts(ratings["label"]))
            return ratings

        write_rated(table, texts_at, rate, arguments)
        if arguments.report:
            write_report(rater, _numbered_sample(table, texts_at, _seed(arguments)), arguments.report)
    counts["no text"] += table.row_count - counts.total()
    say(arguments, ", ".join(f"{label}: {count:,}" for label, count in counts.most_common() if count))
    if arguments.output:
        say(arguments, f"wrote {arguments.output}")


def _new_rater(arguments: Namespace) -> "TextRater":
    from .. import TextRater

    return TextRater(
        chosen_lexicon(arguments) or "auto",
        negators=arguments.negators,
        seed=_seed(arguments),
        workers=arguments.workers,
        progress=False if arguments.quiet else None,
    )


def _saved_rater(arguments: Namespace) -> "TextRater":
    from .. import TextRater

    for option in FITTING_OPTIONS:
        if getattr(arguments, option) is not None:
            raise ValueError(f"--{option.replace('_', '-')} is for fitting a new rater, so it cannot go with --rater")
    chosen_lexicon(arguments)  # refuses the options that describe a lexicon
    if not arguments.rater.is_file():
        raise FileNotFoundError(f"there is no file {arguments.rater}")
    return TextRater.load(arguments.rater)


def _seed(arguments: Namespace) -> int:
    return 1 if arguments.seed is None else int(arguments.seed)


def _columns(table: Table, arguments: Namespace) -> tuple[int, int | None]:
    """The positions of the texts and of the labels."""
    labels_at = None
    if arguments.label_column is not None:
        labels_at = named_column(table, arguments.label_column)
    texts_at = text_column(table, arguments.text_column, labels_at)
    if texts_at == labels_at:
        raise ValueError("--text-column and --label-column name the same column")
    return texts_at, labels_at


def _description(table: Table, texts_at: int) -> str:
    """What was made of the file, so that the user can see a wrong guess."""
    if table.has_header:
        return f"{table.source.name} has {table.row_count:,} rows, with texts under {table.headings[texts_at]!r}"
    return f"{table.source.name} has {table.row_count:,} rows and no header, with texts in column {texts_at}"


def _fit(rater: "TextRater", table: Table, texts_at: int, labels_at: int | None, arguments: Namespace) -> None:
    sample = sample_examples(_examples(table, texts_at, labels_at), _seed(arguments))
    texts = [text for text, _ in sample]
    labels = None
    if labels_at is not None:
        name = f"column {table.headings[labels_at]!r} of {table.source.name}"
        labels = parse_labels([label for _, label in sample], table.decimal_mark, name)
    rater.fit(texts, labels)


def _numbered_sample(table: Table, texts_at: int, seed: int) -> Any:
    """A Series of as many texts as may be fitted, by their rows, which count from 1 below the header."""
    import pandas as pd

    texts = enumerate((text_at(row, texts_at) for row in table.rows()), start=1)
    sample = sample_examples(((text, str(row)) for row, text in texts if text is not None), seed)
    return pd.Series([text for text, _ in sample], [row for _, row in sample], dtype=object)


def _examples(table: Table, texts_at: int, labels_at: int | None) -> Iterator[Example]:
    for row in table.rows():
        text = text_at(row, texts_at)
        if text is not None:
            label = None if labels_at is None else text_at(row, labels_at)
            yield text, None if is_missing(label) else label


def _label_counts(labels: Any) -> dict[str, int]:
    """How often each class occurs. Numbers are counted by the nearest whole number."""
    if labels.dtype.kind == "f":
        return {f"about {number + 0.0:.0f}": count for number, count in labels.round().value_counts().items()}
    return {str(label): count for label, count in labels.value_counts().items()}
