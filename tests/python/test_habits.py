"""What a user of pandas and scikit-learn does from habit either works, or gets a message that says what to do."""
import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import foldwise

pytestmark = pytest.mark.filterwarnings("ignore::foldwise.FoldwiseWarning")


def warnings_of(work):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        work()
    return " ".join(str(one.message) for one in caught)


@pytest.fixture
def hours():
    """Ten days in which the target is 1 from noon to midnight, New York time."""
    times = pd.date_range("2024-01-01", periods=240, freq=pd.Timedelta(hours=1), tz="America/New_York")
    return pd.DataFrame({"at": times, "busy": (times.hour >= 12) * 1.0})


@pytest.mark.parametrize("options, remedy", [
    ({"cv": 5}, 'split="kfold:k=5"'), ({"split": 5}, '"kfold:k=5"'), ({"split": KFold(3)}, "fold"),
    ({"scoring": "roc_auc"}, "Use loss"), ({"random_state": 1}, "Use seed"),
    ({"steps": [StandardScaler()]}, "Pipeline")])
def test_scikit_learns_keywords_get_their_counterpart(customers, options, remedy):
    with pytest.raises(foldwise.InvalidInput, match=remedy):
        foldwise.compare(customers, "churn", **options)


def test_the_same_instants_in_another_zone_get_the_same_predictions(hours):
    model = foldwise.fit(hours, "busy", dates="at", task="regression", model="tree:depth=8:leaf=1").model
    in_utc = hours.assign(at=hours["at"].dt.tz_convert("UTC"))
    for copy in (model, pickle.loads(pickle.dumps(model))):
        assert copy.predict(in_utc) == pytest.approx(hours.busy.to_numpy(), abs=1e-6)
    assert str(in_utc["at"].dt.tz) == "UTC"
    tested = foldwise.compare(hours, "busy", dates="at", task="regression", model="tree:depth=8:leaf=1", test=in_utc)
    assert tested.table.error["tree"] == pytest.approx(0, abs=1e-9)


def test_an_index_of_dates_is_warned_of_until_it_is_the_time(hours):
    frame = hours.assign(x=np.sin(np.arange(240))).set_index("at")
    options = {"model": "linear", "task": "regression", "effort": "quick"}
    assert "time=frame.index" in warnings_of(lambda: foldwise.compare(frame, "busy", **options))
    assert "time=frame.index" not in warnings_of(lambda: foldwise.compare(frame, "busy", time="at", **options))
    listing = foldwise.split(frame, "busy", time="at", task="regression")
    for _, one in listing.groupby("split"):
        assert one.row[one.role == "train"].max() < one.row[one.role == "test"].min()


def test_one_row_of_a_frame_can_be_predicted(customers):
    model = foldwise.fit(customers, "churn", model="lda").model
    assert model.predict_proba(customers.iloc[3]) == pytest.approx(model.predict_proba(customers)[3:4])
    column = pd.DataFrame(np.arange(40) / 2)
    line = foldwise.fit(column, np.arange(40) + 0.5, model="linear").model
    assert line.predict(column[0]) == pytest.approx(np.arange(40) + 0.5)


def test_tuned_settings_are_the_values_that_were_listed():
    frame = pd.DataFrame({"x": np.tile(np.arange(8), 20), "y": np.tile([5, 1, 7, 2, 8, 0, 6, 3], 20)})
    mine = foldwise.Tuned(DecisionTreeRegressor(), {"max_depth": [1, None], "min_samples_leaf": [2, 500]})
    expected = {"max_depth": None, "min_samples_leaf": 2}
    fitted = foldwise.fit(frame, "y", model={"mine": mine})
    assert pickle.loads(pickle.dumps(fitted)).settings == expected
    DecisionTreeRegressor(**fitted.settings).fit(frame[["x"]], frame.y)
    assert foldwise.compare(frame, "y", models={"mine": mine}, split="kfold:k=3").table.settings["mine"] == expected


def test_an_id_that_only_an_estimator_is_given_is_checked_for_a_leak(customers):
    def warnings_for(frame, model, **options):
        frame = frame[["age", "churn"]].assign(customer_id=np.arange(len(frame)) + 1)
        return warnings_of(lambda: foldwise.compare(frame, "churn", models=model, split="kfold:k=3", **options))

    by_class, mine = customers.sort_values("churn"), DecisionTreeClassifier()
    assert 'the column "customer_id", which alone predicts' in warnings_for(by_class, mine)
    assert "points to a leak" in repr(foldwise.compare(
        by_class[["age", "churn"]].assign(customer_id=np.arange(240)), "churn", models=mine, split="kfold:k=3"))
    assert "alone predicts" not in warnings_for(by_class, mine, drop="customer_id")
    assert "alone predicts" not in warnings_for(by_class, "lda")
    assert "alone predicts" not in warnings_for(customers, mine)


def test_a_category_that_an_estimator_knows_in_another_spelling_is_warned_of(customers):
    frame = customers[["plan", "churn"]].assign(plan=" " + customers.plan)
    encoder = make_column_transformer((OneHotEncoder(handle_unknown="ignore"), ["plan"]))
    model = foldwise.fit(frame, "churn", model=make_pipeline(encoder, DecisionTreeClassifier())).model
    assert warnings_of(lambda: model.predict(frame)) == ""
    assert "'PRO', which the training rows spelled ' pro'" in warnings_of(lambda: model.predict({"plan": "PRO"}))
