"""The lexicon arguments that every model adds to gensim's. "auto" is resolved here, and nowhere else."""

import logging
from dataclasses import dataclass, replace
from typing import Any

from gensim.models import KeyedVectors

from ..lexicon import Lexicon
from ..lexicon.english import ENGLISH_SHARE, vocabulary_english_share
from ..lexicon.ratings import LexiconLike, as_lexicon, default_lexicon
from ..lexicon.relations import Relations, RelationsLike, as_relations
from ..training.network import Architecture
from .objectives import OBJECTIVES, Objective

logger = logging.getLogger(__name__)

NOT_ENGLISH = (
    "the default lexicon is English, and this vocabulary's commonest words do not look English. For words in "
    "another language, pass --lexicon on the command line, or lexicon= in Python"
)


@dataclass(frozen=True)
class AffectConfig:
    """While `lexicon` or `relations` waits for a vocabulary to say what "auto" means, it is None."""

    objective: str
    weight: float
    lexicon: Lexicon | None = None
    relations: Relations | None = None
    auto_lexicon: bool = False
    auto_relations: bool = False
    is_matched: bool = False  # whether the lexicon is known to rate some word of the vocabulary

    @classmethod
    def of(
        cls, lexicon: LexiconLike | None, objective: str, weight: float | None, relations: RelationsLike | None
    ) -> "AffectConfig":
        """Checks the arguments and reads any files now, so that a mistake costs no pass over the corpus."""
        kind = _kind_of(objective)
        config = cls(objective, kind.default_weight if weight is None else float(weight))
        kind.check_weight(config.weight)
        return config.with_lexicon(lexicon).with_relations(relations)

    def with_lexicon(self, lexicon: LexiconLike | None) -> "AffectConfig":
        is_auto = _is_auto(lexicon)
        given = None if lexicon is None or is_auto else as_lexicon(lexicon)
        return replace(self, lexicon=given, auto_lexicon=is_auto and self.kind.needs_lexicon, is_matched=False)

    def with_relations(self, relations: RelationsLike | None) -> "AffectConfig":
        is_auto = _is_auto(relations)
        given = None if relations is None or is_auto else as_relations(relations)
        return replace(self, relations=given, auto_relations=is_auto)

    def with_objective(self, objective: str) -> "AffectConfig":
        _kind_of(objective)
        return replace(self, objective=objective)

    @property
    def kind(self) -> type[Objective]:
        return OBJECTIVES[self.objective]

    @property
    def is_active(self) -> bool:
        """Whether the objective has what it acts with."""
        return self.lexicon is not None or not self.kind.needs_lexicon

    @property
    def corpus_weight(self) -> float:
        """What multiplies the corpus's own loss."""
        return self.kind.corpus_weight(self.weight) if self.is_active else 1

    def for_vocabulary(self, wv: KeyedVectors, *, needs_lexicon: bool = False) -> "AffectConfig":
        """With "auto" resolved. A choice is made once, so that an update of the vocabulary keeps it.

        Words that are not English get no default lexicon. That is a warning, or with `needs_lexicon` an error.
        """
        if not len(wv):
            return self
        if self.lexicon is not None and not self.is_matched:
            self.lexicon.check_matches(wv)
        config = replace(self, is_matched=True)
        wants_relations = self.auto_relations and self.kind.uses_relations
        if not (self.auto_lexicon or (wants_relations and self.is_active)):
            return config

        is_english = vocabulary_english_share(wv) >= ENGLISH_SHARE
        if self.auto_lexicon:
            config = replace(config, lexicon=default_lexicon() if is_english else None, auto_lexicon=False)
        if not config.is_active and needs_lexicon:
            raise ValueError(NOT_ENGLISH)
        if not config.is_active:
            logger.warning("training without affect: %s. lexicon=None or --lexicon none asks for that", NOT_ENGLISH)
        elif wants_relations:
            config = replace(config, relations="wordnet" if is_english else None, auto_relations=False)
        return config

    def check_compatible(self, architecture: Architecture) -> None:
        """Raise ValueError if the objective cannot act on this architecture, with this weight."""
        self.kind.check_weight(self.weight)
        self.kind.check_compatible(architecture)

    def check_relations(self) -> None:
        """Raise ValueError if, once "auto" is resolved, the objective lacks the relations that it needs."""
        if self.is_active and self.kind.needs_relations and self.relations is None:
            raise ValueError(
                f"objective={self.objective!r} acts on synonyms and antonyms, and there are none: WordNet is the "
                "default only for an English vocabulary. Pass your own pairs as relations=, or relations='wordnet'"
            )

    def objective_for(self, wv: KeyedVectors) -> Objective | None:
        """The objective, indexed for today's vocabulary, which an update may have grown."""
        if not self.is_active:
            return None
        if self.lexicon and logger.isEnabledFor(logging.INFO):
            words, share = self.lexicon.coverage(wv)
            total = len(self.lexicon)
            logger.info("lexicon coverage: %i of its %i words, %.1f%% of the tokens", words, total, 100 * share)
        return self.kind(self.lexicon, self.relations, wv.index_to_key)


def _kind_of(objective: str) -> type[Objective]:
    if objective not in OBJECTIVES:
        raise ValueError(f"objective must be one of {', '.join(map(repr, OBJECTIVES))}, not {objective!r}")
    return OBJECTIVES[objective]


def _is_auto(argument: Any) -> bool:
    return isinstance(argument, str) and argument == "auto"
