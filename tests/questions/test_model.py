import numpy as np
import pytest

from tutorbot.errors import ModelError
from tutorbot.questions import preferences
from tutorbot.questions.model import FEATURE_SET, Model, pack, shipped


def test_a_model_survives_being_saved():
    model = shipped().importance
    matrix = np.random.default_rng(0).random((20, len(model.features)))
    again = Model.from_bytes(model.to_bytes())
    assert again.features == model.features
    assert np.array_equal(again.logit(matrix), model.logit(matrix))


def test_a_correction_adds_to_the_logit():
    model = Model(("a", "b"), np.array([1.0, 0.0]), -1.0)
    matrix = model.matrix([{"a": 1, "unknown": 5}, {"b": 2}])
    assert model.probability(matrix)[0] == pytest.approx(0.5)
    assert model.corrected(np.array([0.0, 3.0]), bias=1).logit(matrix).tolist() == [1, 6]


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[: len(content) // 2],
        lambda content: content[:200] + bytes(50) + content[250:],
        lambda content: pack(features=["a"]),
        lambda content: Model(("a",), np.zeros(3), 0).to_bytes(),
    ],
)
def test_a_damaged_file_is_refused(damage):
    with pytest.raises(ModelError, match="damaged"):
        Model.from_bytes(damage(shipped().gap.to_bytes()))


def test_the_shipped_models_were_built_for_this_code():
    models = shipped()
    assert {model.feature_set for model in vars(models).values()} == {FEATURE_SET}
    weights = dict(zip(models.importance.features, models.importance.weights, strict=True))
    assert {name: weights[name] for name in preferences.WEIGHTS} == pytest.approx(preferences.WEIGHTS)
