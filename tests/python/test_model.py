"""A fitted model: its predictions, its files and its threads."""
import io
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import foldwise


@pytest.fixture
def model(customers):
    return foldwise.fit(customers, "churn", model="logistic:lambda=1").model


def test_it_predicts_what_the_command_does(customers, model, command):
    model.save("model.fwm")
    expected = pd.read_csv(io.StringIO(command("predict", customers, "--probabilities", "model.fwm")),
                           float_precision="round_trip")
    for one in (model, foldwise.load(Path("model.fwm")), pickle.loads(pickle.dumps(model))):
        for rows in (customers[customers.columns[::-1]], "command.csv", customers[model.features].to_numpy()):
            assert one.predict(rows).tolist() == expected.prediction.tolist()
            assert (one.predict_proba(rows) == expected[[f"p_{label}" for label in one.classes]]).all(axis=None)


def test_a_level_does_not_depend_on_which_others_come_with_it(customers, model):
    is_pro = (customers.plan == "pro").to_numpy()
    for kind in (object, "category"):
        only_pro = customers[is_pro].astype({"plan": kind})
        assert (model.predict_proba(only_pro) == model.predict_proba(customers)[is_pro]).all()


def test_one_row_and_none(customers, model):
    assert model.predict(customers[:1]).tolist() == model.predict(customers)[:1].tolist()
    assert model.predict(customers[:0]).shape == (0,) and model.predict_proba(customers[:0]).shape == (0, 2)
    assert model.decision_function(customers).shape == (len(customers),)


@pytest.mark.parametrize("left, stayed, loaded", [
    (1, 0, (1, 0)), (True, False, (True, False)), (2.5, -1.0, (2.5, -1.0)), ("01", "02", ("01", "02")),
    ("1", "0", (1, 0)), (" gone", "cafe\u0301", ("gone", "caf\u00e9"))])
def test_labels_keep_their_type(customers, model, left, stayed, loaded):
    had_left = model.predict(customers) == "left"
    frame = customers.assign(churn=customers.churn.map({"left": left, "stayed": stayed}))
    typed = foldwise.fit(frame, "churn", model="logistic:lambda=1", save="model.fwm").model
    for one, (yes, no) in ((typed, (left, stayed)), (foldwise.load("model.fwm"), loaded)):
        assert [(type(label), label) for label in one.predict(customers).tolist()] == [
            (type(yes), yes if gone else no) for gone in had_left]


@pytest.mark.parametrize("change, message", [
    (lambda frame: frame.drop(columns="age"), 'lacks the column "age"'),
    (lambda frame: frame.assign(plan=frame.plan.astype("category").cat.codes), 'column "plan" holds numbers'),
    (lambda frame: frame.assign(age=frame.plan), 'column "age": "[a-z]+" is not a number'),
    (lambda frame: frame.assign(age=pd.Timestamp("2024-01-31")), 'column "age"'),
    (lambda frame: frame.assign(age=[[1]] * len(frame)), 'column "age" holds values of the type list'),
    (lambda frame: pd.concat([frame, frame.age], axis=1), 'two columns named "age"'),
    (lambda frame: np.zeros((3, 5)), "5 columns, where 4 are needed: age, spend, plan, student"),
])
def test_another_schema_is_refused_with_the_columns_name(customers, model, change, message):
    with pytest.raises(foldwise.InvalidInput, match=message):
        model.predict(change(customers))


def test_a_new_level_is_warned_of(customers, model):
    with pytest.warns(foldwise.FoldwiseWarning, match='"plan" has a level that training never saw'):
        model.predict(customers.assign(plan="gold"))


def test_regression_has_no_probabilities(customers):
    with pytest.raises(foldwise.InvalidInput, match="predicts numbers"):
        foldwise.fit(customers, "age", model="ridge").model.predict_proba(customers)


def test_save_does_not_overwrite_a_file_of_another_kind(model):
    Path("data.csv").write_text("a,b\n")
    with pytest.raises(foldwise.InvalidInput, match="not a model"):
        model.save("data.csv")
    with pytest.raises(foldwise.InvalidInput, match="data.csv: it is not a saved model"):
        foldwise.load("data.csv")


def test_threads_share_a_model(customers):
    model = foldwise.fit(customers, "churn", model="forest:trees=20:leaf=3:features=0.5").model
    parts = [customers[start:start + 30] for start in range(0, 240, 30)] * 5
    with ThreadPoolExecutor(4) as threads:
        found = np.vstack(list(threads.map(model.predict_proba, parts)))
    assert (found == np.vstack([model.predict_proba(customers)] * 5)).all()
