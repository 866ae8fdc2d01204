"""Explanations from Python, of the bundled models and of the caller's own."""
import pickle

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import foldwise

pytestmark = pytest.mark.filterwarnings("ignore::foldwise.FoldwiseWarning")


def test_it_is_the_commands_explanation_as_tables(customers, same_as_command):
    found = foldwise.explain(customers, "churn", model="lda", by=customers.plan, split="kfold:k=3")
    same_as_command(found, "explain", customers, "--target churn --model lda --by plan --split kfold:k=3")
    why = pickle.loads(pickle.dumps(found)).explanation
    first = found.json["importance"][0]
    assert why.importance.loc["age"].tolist() == [first["value"], *first["interval"]]
    assert why.slices.rows["plan"].to_dict() == customers.plan.value_counts().to_dict()
    assert why.effects["plan"].name == "left" and why.effects["plan"].idxmax() == "basic"
    assert why.worst.actual.tolist() == customers.churn[why.worst.index].tolist() and why.periods.empty


def test_a_comparison_has_a_brief_one(customers):
    assert foldwise.compare(customers, "churn", model="lda", split="kfold:k=3").explanation.importance.index[0] == "age"
    with pytest.raises(foldwise.InvalidInput, match="no explanation"):
        foldwise.compare(customers, "churn", model="lda", split="kfold:k=3", details=False).explanation


@pytest.mark.parametrize("form", ["pandas", "polars", "array", "sparse"])
def test_an_estimator_is_explained_as_its_bundled_twin_is(examples, form):
    frame = pd.read_csv(examples / "diabetes.csv")[["bmi", "sex", "s5", "progression"]]
    mine = LinearRegression()
    if form in ("pandas", "polars"):
        frame.insert(0, "id", range(len(frame)))
        frame["sex"] = frame.sex.map({1: "f", 2: "m"}).astype("category")
        columns = make_column_transformer(("passthrough", ["bmi", "s5"]), (OneHotEncoder(drop="first"), ["sex"]))
        mine = make_pipeline(columns, mine)
    data = frame.drop(columns="progression")
    data = (pytest.importorskip("polars", reason="Debian has no such package").from_pandas(data) if form == "polars"
            else data if form == "pandas" else data.to_numpy() if form == "array" else scipy.sparse.csr_matrix(data))
    theirs, ours = (foldwise.explain(data, frame.progression, model=model, split="kfold:k=3").explanation
                    for model in (mine, "linear"))
    pd.testing.assert_frame_equal(theirs.importance, ours.importance, rtol=1e-3)
    assert np.concatenate(list(theirs.effects.values())) == pytest.approx(np.concatenate(list(ours.effects.values())),
                                                                          rel=1e-3)


def test_compare_warns_that_a_guest_has_columns_without_an_importance():
    x, noise = np.random.default_rng(0).normal(size=(2, 100))
    frame = pd.DataFrame({"id": range(100), "x": x})
    with pytest.warns(foldwise.FoldwiseWarning, match="omits the columns that were left out, although mine"):
        foldwise.compare(frame, x + noise, models={"mine": LinearRegression()}, split="kfold:k=3")
