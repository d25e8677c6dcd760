"""Labelled rows of numbers: what a model is fitted on, and what ships beside it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

import numpy as np

from tutorbot.questions.model import Array, Features, as_matrix, pack, shipped_file, unpack


@dataclass(frozen=True, eq=False)
class Dataset:
    features: tuple[str, ...]
    matrix: Array
    labels: Array  # true for Good, or for worth asking
    groups: Array  # rows that share one stay on the same side of any split
    weights: Array

    @classmethod
    def of(
        cls,
        rows: Sequence[Features],
        features: Sequence[str],
        labels: Sequence[bool],
        groups: Sequence[int],
        weights: Sequence[float] | None = None,
    ) -> Self:
        weighed = np.ones(len(rows)) if weights is None else np.array(weights)
        return cls(tuple(features), as_matrix(rows, features), np.array(labels), np.array(groups), weighed)

    def __len__(self) -> int:
        return len(self.labels)

    def rows(self, which: Array) -> Self:
        return type(self)(
            self.features, self.matrix[which], self.labels[which], self.groups[which], self.weights[which]
        )

    def families(self, wanted: Sequence[str]) -> Self:
        kept = [i for i, name in enumerate(self.features) if family(name) in wanted]
        return replace(self, features=tuple(self.features[i] for i in kept), matrix=self.matrix[:, kept])

    def to_bytes(self) -> bytes:
        columns = np.asfortranarray(self.matrix, np.float16)  # packs to a fraction of the size
        return pack(
            features=self.features,
            matrix=columns,
            labels=self.labels,
            groups=self.groups,
            weights=self.weights,
        )

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        stored = unpack(content)
        matrix = np.ascontiguousarray(stored["matrix"], np.float32)
        return cls(
            tuple(stored["features"].tolist()), matrix, stored["labels"], stored["groups"], stored["weights"]
        )


def family(feature: str) -> str:
    return feature.partition(":")[0]


def common_features(rows: Sequence[Features], least: int) -> list[str]:
    """The features that `least` rows have, and those that ratings or judgement may yet give a weight."""
    counts = Counter(name for row in rows for name, value in row.items() if value)
    named = {name for row in rows for name in row}
    return sorted(
        name for name in named if counts[name] >= least or family(name) in ("kind", "markup", "teaching")
    )


@cache
def shipped_dataset(model: str) -> Dataset:
    """The rows behind the shipped "gap" model, or a sample of those behind "importance"."""
    return Dataset.from_bytes(shipped_file(f"{model}_matrix"))
