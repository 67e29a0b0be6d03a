"""The lexicon arguments that every model adds to gensim's, and how "auto" is settled."""

import logging
from typing import Any

import numpy as np
from gensim.models import KeyedVectors

from ..lexicon import Lexicon
from ..lexicon.english import ENGLISH_SHARE, english_share
from ..lexicon.ratings import as_lexicon
from ..lexicon.relations import Relations, as_relations
from ..objectives import OBJECTIVES, Network, Objective

logger = logging.getLogger(__name__)


def _is_auto(argument: Any) -> bool:
    return isinstance(argument, str) and argument == "auto"


class AffectSettings:
    wv: KeyedVectors
    lexicon: Lexicon | None
    relations: Relations | None

    def _network(self) -> Network:
        raise NotImplementedError

    def _set_added(
        self, lexicon: Any, objective: str | None, affect_weight: float | None, relations: Any, progress: bool | None
    ) -> None:
        """Check the arguments and read any files now, so that a mistake costs no pass over the corpus."""
        self.progress = progress
        self.losses: list[dict[str, float]] = []
        network = self._network()
        defaults = list(OBJECTIVES)[:1] if _is_auto(lexicon) else OBJECTIVES
        self.objective = objective or min(defaults, key=lambda name: bool(OBJECTIVES[name].obstacle(network)))
        if self.objective not in OBJECTIVES:
            raise ValueError(f"objective must be {' or '.join(map(repr, OBJECTIVES))}, not {objective!r}")
        kind = OBJECTIVES[self.objective]
        self.affect_weight = kind.default_weight if affect_weight is None else float(affect_weight)
        kind.check_weight(self.affect_weight)
        self.lexicon = None if lexicon is None or _is_auto(lexicon) else as_lexicon(lexicon)
        self.relations = None if relations is None or _is_auto(relations) else as_relations(relations)
        # What is left to settle once there is a vocabulary.
        self._unsettled: dict[str, bool] | None = {
            "auto_lexicon": _is_auto(lexicon) and kind.needs_lexicon,
            "auto_relations": _is_auto(relations),
            "objective_given": objective is not None,
        }
        if objective is not None and (obstacle := kind.obstacle(network)):
            raise ValueError(f"objective={objective!r} cannot act: {obstacle}")

    def _settle_affect(self) -> None:
        """Decide what "auto" means. Only the first vocabulary counts, so that updates keep the objective."""
        if self._unsettled and len(self.wv):
            self._settle(self._network(), **self._unsettled)
            self._unsettled = None

    def _settle(self, network: Network, auto_lexicon: bool, auto_relations: bool, objective_given: bool) -> None:
        if not (self._has_affect() or auto_lexicon):
            return
        if self.lexicon is not None and not self.lexicon.coverage(self.wv).words:
            raise ValueError(
                f"the lexicon matches no word of the vocabulary: it rates words like {list(self.lexicon)[:3]}, "
                f"and the corpus has {self.wv.index_to_key[:3]}. Check its language, the tokens and min_count"
            )
        kind = OBJECTIVES[self.objective]
        if obstacle := kind.obstacle(network):
            self.lexicon = None
            logger.warning("training without affect, as the objective %r cannot act: %s", self.objective, obstacle)
            return

        auto_relations = auto_relations and kind.needs_relations
        share = self._english_share() if auto_lexicon or auto_relations else 0
        if share >= ENGLISH_SHARE:
            self.lexicon = Lexicon.read("vader") if auto_lexicon else self.lexicon
            self.relations = "wordnet" if auto_relations else self.relations
        elif auto_lexicon:
            logger.warning(
                "training without affect: the default lexicon is English, and only %.0f%% of this vocabulary's "
                "commonest words are. Pass a lexicon in its language, or lexicon=None",
                100 * share,
            )
            return
        if kind.needs_relations and self.relations is None and objective_given:
            raise ValueError(
                f"objective={self.objective!r} acts on synonyms and antonyms, and there are none: WordNet is the "
                "default only for an English vocabulary. Pass your own pairs as relations=, or relations='wordnet'"
            )

    def _has_affect(self) -> bool:
        return self.lexicon is not None or not OBJECTIVES[self.objective].needs_lexicon

    def _corpus_weight(self) -> float:
        return OBJECTIVES[self.objective].corpus_weight(self.affect_weight) if self._has_affect() else 1

    def _english_share(self) -> float:
        order = np.argsort(-self.wv.expandos["count"], kind="stable")
        return english_share(self.wv.index_to_key[row] for row in order)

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
