"""How labels become a model: by improving the ready-made one, or from nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from sitewalk.batch import examples
from sitewalk.batch.examples import LabelledSite
from sitewalk.batch.labels import LabelledUrl
from sitewalk.stages.topic import Reading
from sitewalk.topics.adapting import adapt_model, can_adapt
from sitewalk.topics.model import Model
from sitewalk.topics.training import Settings, train_model


@dataclass(frozen=True)
class Learner:
    settings: Settings
    adapts: bool

    @classmethod
    def of(cls, rows: Sequence[LabelledUrl], settings: Settings, name: str) -> Self:
        """`name` says what the training rows are, should nothing be learnt from them."""
        adapts = can_adapt([row.label for row in rows], settings)
        if not adapts:
            examples.check_classes(rows, name)
        return cls(settings, adapts)

    @property
    def reading(self) -> Reading:
        return "sample" if self.adapts else self.settings.method

    def learn(self, sites: Sequence[LabelledSite]) -> Model:
        if self.adapts:
            return adapt_model(*examples.training_set(sites, least_classes=1))
        return train_model(*examples.training_set(sites), self.settings)

    def warn_of_small_classes(self, sites: Sequence[LabelledSite]) -> None:
        if not self.adapts:
            examples.warn_of_small_classes(sites, "learn from", "expect poor answers")
