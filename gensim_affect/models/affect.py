"""The lexicon arguments that every model adds to gensim's, and how "auto" is settled."""

import logging
from typing import Any

from gensim.models import KeyedVectors

from ..lexicon import Lexicon
from ..lexicon.english import ENGLISH_SHARE, vocabulary_english_share
from ..lexicon.ratings import as_lexicon
from ..lexicon.relations import Relations, as_relations
from ..objectives import OBJECTIVES, Network, Objective

logger = logging.getLogger(__name__)


def is_auto(argument: Any) -> bool:
    return isinstance(argument, str) and argument == "auto"


class AffectSettings:
    wv: KeyedVectors
    lexicon: Lexicon | None
    relations: Relations | None

    def _network(self) -> Network:
        raise NotImplementedError

    def _set_added(
        self, lexicon: Any, objective: str, affect_weight: float | None, relations: Any, progress: bool | None
    ) -> None:
        """Check the arguments and read any files now, so that a mistake costs no pass over the corpus."""
        self.progress = progress
        self.losses: list[dict[str, float]] = []
        self.objective = objective
        if self.objective not in OBJECTIVES:
            raise ValueError(f"objective must be one of {', '.join(map(repr, OBJECTIVES))}, not {objective!r}")
        kind = OBJECTIVES[self.objective]
        self.affect_weight = kind.default_weight if affect_weight is None else float(affect_weight)
        kind.check_weight(self.affect_weight)
        self.lexicon = None if lexicon is None or is_auto(lexicon) else as_lexicon(lexicon)
        self.relations = None if relations is None or is_auto(relations) else as_relations(relations)
        # What is left to settle once there is a vocabulary.
        self._unsettled: dict[str, bool] | None = {
            "auto_lexicon": is_auto(lexicon) and kind.needs_lexicon,
            "auto_relations": is_auto(relations),
        }
        if obstacle := kind.obstacle(self._network()):
            raise ValueError(f"objective={objective!r} cannot act: {obstacle}")

    def _settle_affect(self) -> None:
        """Decide what "auto" means. Only the first vocabulary counts, so that updates keep the objective."""
        if self._unsettled and len(self.wv):
            self._settle(self._unsettled["auto_lexicon"], self._unsettled["auto_relations"])
            self._unsettled = None

    def _settle(self, auto_lexicon: bool, auto_relations: bool) -> None:
        if not (self._has_affect() or auto_lexicon):
            return
        if self.lexicon is not None:
            self.lexicon.check_matches(self.wv)
        kind = OBJECTIVES[self.objective]
        auto_relations = auto_relations and kind.uses_relations
        share = vocabulary_english_share(self.wv) if auto_lexicon or auto_relations else 0
        if share >= ENGLISH_SHARE:
            self.lexicon = Lexicon.read("auto") if auto_lexicon else self.lexicon
            self.relations = "wordnet" if auto_relations else self.relations
        elif auto_lexicon:
            logger.warning(
                "training without affect: the default lexicon is English, and only %.0f%% of this vocabulary's "
                "commonest words are. Pass a lexicon in its language, or lexicon=None",
                100 * share,
            )
            return
        if kind.needs_relations and self.relations is None:
            raise ValueError(
                f"objective={self.objective!r} acts on synonyms and antonyms, and there are none: WordNet is the "
                "default only for an English vocabulary. Pass your own pairs as relations=, or relations='wordnet'"
            )

    def _has_affect(self) -> bool:
        return self.lexicon is not None or not OBJECTIVES[self.objective].needs_lexicon

    def _corpus_weight(self) -> float:
        return OBJECTIVES[self.objective].corpus_weight(self.affect_weight) if self._has_affect() else 1

    def _index_objective(self) -> Objective | None:
        """The objective for today's vocabulary, which `update=True` may have grown."""
        self._settle_affect()
        if not self._has_affect():
            return None
        kind = OBJECTIVES[self.objective]
        kind.check_weight(self.affect_weight)
        if obstacle := kind.obstacle(self._network()):
            raise ValueError(f"objective={self.objective!r} cannot act: {obstacle}")
        if self.lexicon and logger.isEnabledFor(logging.INFO):
            words, share = self.lexicon.coverage(self.wv)
            logger.info(
                "lexicon coverage: %i of its %i words, %.1f%% of the tokens", words, len(self.lexicon), 100 * share
            )
        return kind(self.lexicon, self.relations, self.wv.index_to_key)
