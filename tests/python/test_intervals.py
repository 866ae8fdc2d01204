"""Intervals, sets, thresholds, warnings about the input, and inspecting a model."""
import io
import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats
from sklearn.neighbors import KNeighborsRegressor

import foldwise

pytestmark = pytest.mark.filterwarnings("ignore::foldwise.Note")


def line(count, seed):
    random = np.random.default_rng(seed)
    x = random.normal(size=count)
    return pd.DataFrame({"x": x, "y": x + random.normal(size=count)})


def test_intervals_are_the_commands(command):
    model = foldwise.fit(line(200, 1), "y", model="linear", intervals=True, save="m.fwm").model
    rows = line(300, 2)
    printed = command("predict", rows, "--interval 0.8", "m.fwm")
    expected = pd.read_csv(io.StringIO(printed), float_precision="round_trip")
    for one in (model, pickle.loads(pickle.dumps(model))):
        assert one.predict_interval(rows, 0.8).tolist() == expected[["low", "high"]].to_numpy().tolist()
    assert model.predict_interval(rows[:0]).shape == (0, 2)


def test_a_guest_that_memorizes_is_covered():
    model = foldwise.compare(line(1000, 1), "y", models={"mine": KNeighborsRegressor(5)}, split="kfold:k=5").model
    assert list(model.estimators) == ["mine"]
    own = foldwise.fit(line(1000, 1), "y", model={"mine": KNeighborsRegressor(1)}, intervals=True).model
    rows = line(4000, 2)
    rows.to_csv("new.csv", index=False)
    for one in (model, own):
        low, high = one.predict_interval("new.csv").T
        assert ((low <= rows.y) & (rows.y <= high)).mean() == pytest.approx(0.9, abs=0.03)


def test_sets_and_thresholds(customers):
    model = foldwise.fit(customers, "churn", model="logistic:lambda=1", intervals=True).model
    sets, probabilities = model.predict_set(customers, 0.97), model.predict_proba(customers)
    assert sets.dtype == bool and sets.shape == probabilities.shape and sets.any(axis=1).all()
    assert probabilities[sets].min() > probabilities[~sets].max()
    assert model.predict_set(customers[:0]).shape == (0, 2)
    assert (model.predict(customers, threshold=0.2) == model.classes[(probabilities[:, 1] > 0.2).astype(int)]).all()
    with pytest.raises(foldwise.InvalidInput, match="predict_set"):
        model.predict_interval(customers)


def test_a_refusal_names_the_keyword():
    with pytest.raises(foldwise.InvalidInput, match=r"again with intervals\b"):
        foldwise.fit(line(50, 1), "y", model="linear").model.predict_interval(line(5, 2))


@pytest.mark.parametrize("rows, columns, is_weighted", [(30, 3, False), (30, 3, True), (12, 20, False)])
def test_bayes_linear_has_the_t_distribution_of_the_plain_formula(rows, columns, is_weighted):
    random = np.random.default_rng(rows)
    x, new = random.normal(size=(rows, columns)), 2 * random.normal(size=(5, columns))
    y = x.sum(axis=1) + random.normal(size=rows)
    w = random.uniform(1, 9, rows) if is_weighted else np.ones(rows)
    fitted = foldwise.fit(x, y, model="bayes-linear", scale="none", weight=w if is_weighted else None)
    mean, level = np.average(x, 0, w), np.average(y, weights=w)
    penalty = fitted.json["facts"]["foldwise.lambda"]
    inverse = np.linalg.inv((x - mean).T * w @ (x - mean) + penalty * np.eye(columns))
    slopes = inverse @ ((x - mean).T * w) @ (y - level)
    variance = (w @ (y - level - (x - mean) @ slopes) ** 2 + penalty * slopes @ slopes) / (rows - 1)
    scales = np.sqrt(variance * (1 / w.mean() + 1 / w.sum() + ((new - mean) @ inverse * (new - mean)).sum(axis=1)))
    expected = np.column_stack(stats.t.interval(0.9, rows - 1, level + (new - mean) @ slopes, scales))
    assert fitted.model.predict_interval(new) == pytest.approx(expected, rel=1e-5)


def test_bayes_average_mixes_the_least_squares_distributions():
    rows, new = line(15, 3), 1.5
    fitted = foldwise.fit(rows, "y", model="bayes-average:degree=3:by=bic")
    parts = []
    for degree in range(4):
        terms, at = np.vander(rows.x, degree + 1), np.vander([new], degree + 1)[0]
        slopes, [squares], *_ = np.linalg.lstsq(terms, rows.y, rcond=None)
        scale = np.sqrt(squares / (14 - degree) * (1 + at @ np.linalg.solve(terms.T @ terms, at)))
        share = fitted.json["facts"][f"foldwise.posterior_degree_{degree}"]
        parts.append((share, stats.t(14 - degree, at @ slopes, scale)))
    expected = [optimize.brentq(lambda y: sum(share * part.cdf(y) for share, part in parts) - probability, -50, 50)
                for probability in (0.05, 0.95)]
    assert fitted.model.predict_interval(pd.DataFrame({"x": [new]}))[0] == pytest.approx(expected, rel=1e-6)


def test_a_frame_unlike_the_training_rows_is_warned_of():
    model = foldwise.fit(line(200, 1), "y", model="tree:depth=2").model
    with pytest.warns(foldwise.FoldwiseWarning, match='"x" has values about 100 times larger') as caught:
        model.predict(100 * line(200, 1))
    assert len(caught) == 1


def test_inspect():
    model = foldwise.fit(line(50, 1), "y", model="knn:k=7", intervals=True, save="m.fwm").model
    for found in (model.inspect(), foldwise.inspect(model), foldwise.inspect("m.fwm")):
        assert (found.json["settings"]["k"], found.json["release"]) == (7, foldwise.__version__)
        assert "k=7" in repr(found) and "k=7" in found.html
