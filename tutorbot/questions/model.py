"""A model is data: a linear term and, for some, a forest of small trees, summed into a logit.

Features are named, and each model lists those that it reads; any other is ignored.
"""

import io
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from tutorbot.errors import ModelError

FEATURE_SET = 1  # raise it whenever a feature changes its meaning

Array = NDArray[Any]
Features = Mapping[str, float]


def as_matrix(rows: Sequence[Features], names: Sequence[str]) -> Array:
    columns = {name: column for column, name in enumerate(names)}
    matrix = np.zeros((len(rows), len(names)), np.float32)
    for line, row in zip(matrix, rows, strict=True):
        known = [name for name in row if name in columns]
        line[[columns[name] for name in known]] = [row[name] for name in known]
    return matrix


class Forest(NamedTuple):
    """Complete binary trees, a row each; the children of node n are 2n + 1 and 2n + 2."""

    columns: Array
    thresholds: Array  # a greater value goes right
    leaves: Array

    def total(self, matrix: Array) -> Array:
        count, splits = self.columns.shape
        trees, rows = np.arange(count), np.arange(len(matrix))[:, None]
        nodes = np.zeros((len(matrix), count), np.intp)
        for _ in range(splits.bit_length()):
            nodes = 2 * nodes + 1 + (matrix[rows, self.columns[trees, nodes]] > self.thresholds[trees, nodes])
        return np.asarray(self.leaves[trees, nodes - splits].sum(axis=1))


NO_FOREST = Forest(np.zeros((0, 0), np.int16), np.zeros((0, 0)), np.zeros((0, 1)))


@dataclass(frozen=True, eq=False)
class Model:
    features: tuple[str, ...]
    weights: Array
    bias: float
    forest: Forest = NO_FOREST
    feature_set: int = FEATURE_SET

    def matrix(self, rows: Sequence[Features]) -> Array:
        return as_matrix(rows, self.features)

    def logit(self, matrix: Array) -> Array:
        return np.asarray(matrix @ self.weights + self.bias + self.forest.total(matrix))

    def probability(self, matrix: Array) -> Array:
        return np.asarray(np.exp(-np.logaddexp(0, -self.logit(matrix))))

    def corrected(self, weights: Array, bias: float = 0.0) -> Self:
        """This model with a linear term added to its logit."""
        return replace(self, weights=self.weights + weights, bias=self.bias + bias)

    def to_bytes(self) -> bytes:
        return pack(
            features=self.features,
            weights=self.weights,
            bias=self.bias,
            feature_set=self.feature_set,
            **self.forest._asdict(),
        )

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        try:
            stored = unpack(content)
            model = cls(
                tuple(stored["features"].tolist()),
                stored["weights"],
                float(stored["bias"]),
                Forest(*(stored[name] for name in Forest._fields)),
                int(stored["feature_set"]),
            )
            model.logit(model.matrix([{}]))  # fails if the arrays don't fit together
        except (KeyError, ValueError, TypeError, IndexError):
            raise ModelError(_DAMAGED) from None
        return model


_DAMAGED = "A model file is damaged; install tutorbot again."


def pack(**arrays: Any) -> bytes:
    content = io.BytesIO()
    np.savez_compressed(content, allow_pickle=False, **arrays)
    return content.getvalue()


def unpack(content: bytes) -> dict[str, Array]:
    try:
        return dict(np.lib.npyio.NpzFile(io.BytesIO(content)))
    except (ValueError, OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
        raise ModelError(_DAMAGED) from None


def shipped_file(name: str) -> bytes:
    try:
        return files("tutorbot_models").joinpath(f"{name}.npz").read_bytes()
    except OSError:
        raise ModelError(f"The model file {name}.npz is missing; install tutorbot again.") from None


@cache
def _shipped_model(name: str) -> Model:
    return Model.from_bytes(shipped_file(name))


@dataclass(frozen=True)
class Models:
    gap: Model  # can the blank be answered?
    importance: Model  # is it worth asking?
    shortlist: Model = field(default_factory=lambda: _shipped_model("shortlist"))  # is it worth parsing?


def shipped() -> Models:
    return Models(_shipped_model("gap"), _shipped_model("importance"))
