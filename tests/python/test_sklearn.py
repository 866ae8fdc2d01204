"""foldwise.sklearn, against scikit-learn's own checks and estimators."""
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.base import clone
from sklearn.ensemble import StackingClassifier
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge, RidgeClassifier
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.utils.estimator_checks import check_estimator, parametrize_with_checks

import foldwise
from foldwise.sklearn import Classifier, Regressor

pytestmark = pytest.mark.filterwarnings("ignore::foldwise.FoldwiseWarning")

ROWS = 120
random = np.random.default_rng(0)
X = random.normal(size=(ROWS, 4)) * [1, 2, 5, 0.5]
NUMBERS = X @ [2, -1, 0.2, 0] + random.normal(size=ROWS)
WEIGHTS = random.uniform(0.2, 3, ROWS)
RARE_FIRST = np.where(NUMBERS > 2, "ill", "well")
FRAME = pd.DataFrame(X, columns=list("abcd"))


@pytest.mark.parametrize("estimator", [
    Classifier(), Regressor(), Classifier("logistic:lambda=3", scale="none"), Regressor("ridge:lambda=3", scale="none"),
], ids=repr)
def test_passes_check_estimator(estimator):
    check_estimator(estimator)


@parametrize_with_checks([Classifier("boost"), Regressor("boost"), Classifier("logistic"), Regressor("ridge")])
def test_tuned_models_pass_every_check_that_applies(estimator, check):
    """The docstring of foldwise.sklearn says why the others cannot."""
    repeats_rows = check.func.__name__.startswith("check_sample_weight_equivalence_on_")
    shuffles_rows = check.keywords.get("kind") == "zeros"
    if repeats_rows or (shuffles_rows and estimator.model == "boost"):
        with pytest.raises(AssertionError, match="is not equivalent to"):
            check(estimator)
    else:
        check(estimator)


def test_a_weight_of_zero_removes_a_row_from_boost():
    kept = WEIGHTS > 1
    weighted = Regressor("boost").fit(X, NUMBERS, sample_weight=kept)
    assert_allclose(weighted.predict(X), Regressor("boost").fit(X[kept], NUMBERS[kept]).predict(X))


def test_the_default_regressor_is_ridge_on_the_range():
    expected = make_pipeline(MinMaxScaler((-1, 1)), Ridge()).fit(X, NUMBERS, ridge__sample_weight=WEIGHTS)
    assert_allclose(Regressor().fit(X, NUMBERS, WEIGHTS).predict(X), expected.predict(X))


def test_a_named_model_has_standard_scaling():
    expected = make_pipeline(StandardScaler(), Ridge(30)).fit(X, NUMBERS)
    assert_allclose(Regressor("ridge:lambda=30").fit(X, NUMBERS).predict(X), expected.predict(X))


def test_two_distinct_numbers_are_no_classes_to_a_regressor():
    y = (NUMBERS > 0).astype(int)
    assert_allclose(Regressor("linear").fit(X, y).predict(X), LinearRegression().fit(X, y).predict(X))


@pytest.mark.parametrize("y", [
    RARE_FIRST,
    np.where(NUMBERS > 2, 1, 2),
    NUMBERS < 2,
    np.where(NUMBERS > 2, "2020-01-01", "2021-01-01").astype("datetime64[ns]"),
    np.array([10, -1, 2])[np.digitize(NUMBERS, [-1, 2])],
    np.array(["10", "9", "100"])[np.digitize(NUMBERS, [-1, 2])],
    np.array(["yes", "NA", "Yes"])[np.digitize(NUMBERS, [0, 4])],
], ids=["rare first", "one first", "truths", "dates", "integers", "digits", "words that a file would lose"])
def test_outputs_are_those_of_logistic_regression(y):
    found = Classifier().fit(X, y, WEIGHTS)
    classes, codes = np.unique(y, return_inverse=True)
    expected = make_pipeline(MinMaxScaler((-1, 1)), LogisticRegression(solver="newton-cg", tol=1e-8))
    expected.fit(X, codes, logisticregression__sample_weight=WEIGHTS)
    assert_array_equal(found.classes_, classes)
    assert_allclose(found.predict_proba(X), expected.predict_proba(X), atol=1e-5)
    assert_allclose(found.decision_function(X), expected.decision_function(X), atol=1e-4)
    assert_array_equal(found.predict(X), classes[expected.predict(X)])
    assert found.predict(X).dtype == y.dtype


def test_scores_are_those_of_ridge_classifier():
    found = Classifier("ridge:lambda=5", scale="none").fit(X, RARE_FIRST)
    assert_allclose(found.decision_function(X), RidgeClassifier(5).fit(X, RARE_FIRST).decision_function(X))


def test_a_class_without_weight_is_left_out():
    y = np.digitize(NUMBERS, [-1, 2])
    found = Classifier().fit(X, y, sample_weight=y != 1)
    assert found.classes_.tolist() == [0, 2]
    assert_allclose(found.predict_proba(X), Classifier().fit(X[y != 1], y[y != 1]).predict_proba(X))


@pytest.mark.parametrize("model, loss, has_probabilities", [
    (None, None, True), ("boost", None, True), ("ridge:lambda=1", None, False), ("svm", None, False),
    ("svm", "log", True), (["lda", "knn", "blend"], None, True),
])
def test_predict_proba_exists_only_where_the_model_gives_it(model, loss, has_probabilities):
    classifier = Classifier(model, loss=loss)
    for _ in ("before the fit", "after it"):
        assert hasattr(classifier, "predict_proba") == has_probabilities
        assert hasattr(classifier, "decision_function")
        classifier.fit(X, RARE_FIRST)


def test_stacking_finds_the_output_of_each_model():
    stack = StackingClassifier([("ridge", Classifier("ridge")), ("lda", Classifier("lda"))]).fit(X, RARE_FIRST)
    assert stack.stack_method_ == ["decision_function", "predict_proba"]


@pytest.mark.parametrize("options", [
    {"steps": ["pca:components=1,3"]}, {"loss": "absolute"}, {"search": "random:trials=2"}, {"effort": "quick"},
    {"inner": "holdout"},
], ids=str)
def test_options_reach_the_study(options):
    expected = foldwise.fit(X, NUMBERS, model="boost", seed=7, **options)
    found = Regressor("boost", random_state=7, n_jobs=-1, **options).fit(X, NUMBERS)
    assert found.settings_ == expected.settings
    assert_array_equal(found.predict(X), expected.model.predict(X))
    assert not np.array_equal(found.predict(X), Regressor("boost", random_state=7).fit(X, NUMBERS).predict(X))


def test_a_random_state_is_drawn_from():
    def predictions(state):
        return Regressor("forest:trees=5", random_state=state).fit(X, NUMBERS).predict(X)

    state = np.random.RandomState(1)
    first, second = predictions(state), predictions(state)
    assert_array_equal(first, predictions(np.random.RandomState(1)))
    assert not np.array_equal(first, second)


def test_a_grid_search_over_a_pipeline_scores_as_with_ridge():
    def scores(last, grid):
        search = GridSearchCV(make_pipeline(StandardScaler(), last), grid, cv=KFold(3))
        return search.fit(X, NUMBERS).cv_results_["mean_test_score"]

    assert_allclose(scores(Regressor(scale="none"), {"regressor__model": ["ridge:lambda=1", "ridge:lambda=50"]}),
                    scores(Ridge(), {"ridge__alpha": [1, 50]}))


def test_categories_and_gaps_go_through_and_survive_a_pickle():
    frame = pd.DataFrame({"town": ["Ulm", "Bonn", None] * 40, "age": [30, 30, 30, np.nan] * 30})
    y = (frame.town.isna() | frame.age.isna()).to_numpy()
    before = frame.copy()
    classifier = Classifier("tree:leaf=1").fit(frame, y)
    copy = pickle.loads(pickle.dumps(classifier))
    assert_array_equal(copy.predict(frame), y)
    assert copy.feature_names_in_.tolist() == ["town", "age"]
    assert not hasattr(clone(classifier), "model_")
    pd.testing.assert_frame_equal(frame, before)
    for rows in (frame.to_numpy(), frame.dropna().to_numpy().tolist()):
        labels = [town == "Ulm" for town, _ in rows]
        assert Classifier("tree:leaf=1").fit(rows, labels).predict(rows).tolist() == labels


@pytest.mark.parametrize("column", [
    np.arange(ROWS),
    pd.date_range("2020-01-01", periods=ROWS),
    [f"{'early' if row < ROWS / 2 else 'late'} ticket {row}" for row in range(ROWS)],
], ids=["id", "dates", "free text"])
def test_columns_that_a_study_would_leave_out_are_features(column):
    frame, y = FRAME.assign(id=column), np.arange(ROWS) < ROWS / 2
    assert Classifier("tree").fit(frame, y).score(frame, y) > 0.95


def test_an_empty_column_keeps_its_place():
    rows = np.column_stack([np.full(ROWS, np.nan), X])
    assert_allclose(Regressor("linear").fit(rows, NUMBERS).predict(rows), LinearRegression().fit(X, NUMBERS).predict(X))


@pytest.mark.parametrize("name", ["a", "target", "weight"])
def test_a_column_is_not_confused_with_a_series_of_its_name(name):
    frame = FRAME.rename(columns={"a": name})
    found = Regressor("linear").fit(frame, pd.Series(NUMBERS, name=name), pd.Series(WEIGHTS, name=name))
    assert_allclose(found.predict(frame), LinearRegression().fit(X, NUMBERS, WEIGHTS).predict(X))


def test_a_column_that_equals_the_target_stays_a_feature():
    assert_allclose(Regressor("linear").fit(FRAME, FRAME.a).predict(FRAME), FRAME.a)


@pytest.mark.filterwarnings("ignore:X .* feature names")
@pytest.mark.parametrize("fitted", [X, FRAME, pd.DataFrame(X, columns=[3, 1, 0, 2]), sparse.coo_matrix(X)],
                         ids=["array", "frame", "numbered frame", "sparse"])
def test_any_kind_of_rows_predicts_after_any_other(fitted):
    found, expected = Regressor(scale="none").fit(fitted, NUMBERS), Ridge().fit(X, NUMBERS).predict(X)
    for rows in (X, FRAME, pd.DataFrame(X), sparse.csc_matrix(X), X.tolist()):
        assert_allclose(found.predict(rows), expected)


@pytest.mark.filterwarnings("ignore:X .* feature names")
def test_polars():
    polars = pytest.importorskip("polars")
    frame = polars.DataFrame(X, schema=list("abcd"))
    expected = Classifier().fit(X, RARE_FIRST)
    found = Classifier().fit(frame, polars.Series("a", RARE_FIRST))
    assert found.feature_names_in_.tolist() == list("abcd")
    assert_allclose(found.predict_proba(frame), expected.predict_proba(frame))


def test_columns_in_another_order_are_refused():
    with pytest.raises(ValueError, match="same order"):
        Regressor().fit(FRAME, NUMBERS).predict(FRAME[list("badc")])


@pytest.mark.parametrize("estimator, y, message", [
    (Classifier(), np.where(NUMBERS > 2, None, RARE_FIRST), "missing value"),
    (Classifier(), np.array(["a", "a ", "b"] * 40), "the label 'a ' "),
    (Regressor("bost"), NUMBERS, "bost"),
    (Regressor(Ridge()), NUMBERS, "must be a spec"),
], ids=["gap", "merged labels", "unknown model", "estimator"])
def test_bad_input_is_refused(estimator, y, message):
    with pytest.raises(foldwise.InvalidInput, match=message):
        estimator.fit(X, y)


def test_a_failed_fit_leaves_no_model():
    regressor = Regressor().fit(FRAME, NUMBERS)
    renamed = FRAME.add_prefix("new_")
    with pytest.raises(ValueError, match="inconsistent numbers"):
        regressor.fit(renamed, NUMBERS[1:])
    with pytest.raises(NotFittedError):
        regressor.predict(renamed)


def test_importing_foldwise_does_not_import_scikit_learn():
    subprocess.run([sys.executable, "-c", "import foldwise, sys; assert 'sklearn' not in sys.modules"], check=True)
