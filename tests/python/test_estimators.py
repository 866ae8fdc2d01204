"""The caller's own estimators in the contest."""
import ctypes
import os
import pickle
import time

import cloudpickle
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from conftest import alike
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import log_loss, mean_squared_error, roc_auc_score
from sklearn.model_selection import GridSearchCV, GroupKFold, KFold, cross_val_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.svm import LinearSVC

import foldwise

cloudpickle.register_pickle_by_value(__import__(__name__))
pytestmark = pytest.mark.filterwarnings("ignore::foldwise.Note")
IN_ORDER = "kfold:k=4:shuffle=no:stratify=no"


@pytest.fixture(autouse=True)
def empty_folder():
    """These tests stay in one folder, since workers are kept only for as long as it stays the same."""


@pytest.fixture
def diabetes(examples):
    return pd.read_csv(examples / "diabetes.csv")


def pipeline(model=LogisticRegression()):
    columns = make_column_transformer((OneHotEncoder(), ["plan"]), (SimpleImputer(), ["age", "spend"]))
    return make_pipeline(columns, FunctionTransformer(lambda x: x * 1.0), StandardScaler(), clone(model))


def folds_of(frame, target, **options):
    listing = foldwise.split(frame, target, **options)
    return [[part.row[part.role == role].to_numpy() - 1 for role in ("train", "test")]
            for _, part in listing.groupby("split")]


class Probe:
    """A class as a notebook would have it. It runs `on_fit`, and predicts the first target."""

    def __init__(self, on_fit=lambda x, y: None):
        self.on_fit = on_fit

    def fit(self, x, y):
        self.on_fit(x, y)
        self.answer = np.asarray(y)[0]

    def predict(self, x):
        return [self.answer] * x.shape[0]


def test_a_pipeline_has_the_folds_groups_and_weights_of_the_other_models(customers):
    frame = customers.assign(family=np.arange(240) // 4, size=1.0 + customers.age % 3)
    roles = {"group": "family", "weight": "size", "split": "kfold:k=4"}
    found = foldwise.compare(frame, "churn", models={"mine": pipeline(), "lda": "lda"}, loss="log", **roles)
    expected = []
    for training, test in ((frame.iloc[a], frame.iloc[b]) for a, b in folds_of(frame, "churn", **roles)):
        fitted = pipeline().fit(training, training.churn, logisticregression__sample_weight=training["size"])
        expected.append(log_loss(test.churn, fitted.predict_proba(test), sample_weight=test["size"]))
    assert found.json["models"][0]["split_errors"] == pytest.approx(expected)
    assert found.comparisons.p.notna().all()


@pytest.mark.parametrize("positive", ["left", "stayed"])
def test_scores_point_to_the_positive_class(customers, positive):
    mine = pipeline(LinearSVC(dual=False))
    found = foldwise.compare(customers, "churn", models=[mine], loss="auc", split=IN_ORDER, positive=positive)
    expected = cross_val_score(mine, customers, customers.churn, cv=KFold(4), scoring="roc_auc")
    assert found.json["models"][0]["split_errors"] == pytest.approx(expected)
    assert roc_auc_score(customers.churn == positive, found.model.decision_function(customers)) > 0.8


def test_it_sees_the_callers_own_rows(customers):
    frame = customers.assign(plan=customers.plan.astype("category"), name=[f"Person {row}" for row in range(240)],
                             family=np.arange(240) // 4, secret=1.0)
    frame.loc[frame.index[::9], "churn"] = None

    def check(x, y):
        pd.testing.assert_frame_equal(x, frame.loc[x.index, ["age", "spend", "plan", "student", "name"]])
        assert y.tolist() == frame.churn[x.index].tolist() and y.index.equals(x.index)
        x.iloc[:, 0] = 0  # No other fit may notice.

    with pytest.warns(foldwise.Note, match="Probe is also given the columns that were left out"):
        found = foldwise.compare(frame, "churn", models=[Probe(check)], group="family", drop="secret", split=IN_ORDER)
    assert found.table.status["Probe"] == "ok"


def test_under_time_its_rows_are_in_the_order_of_time(diabetes):
    frame = diabetes.assign(day=np.random.default_rng(0).permutation(len(diabetes)))

    def check(x, y):
        assert frame.day[x.index].is_monotonic_increasing and y.equals(frame.progression[x.index].astype(float))

    assert foldwise.compare(frame, "progression", time="day", models=[Probe(check)]).table.status["Probe"] == "ok"


def test_a_test_table_a_file_an_array_and_a_sparse_matrix(diabetes, examples):
    x, y = diabetes.iloc[:, :10], diabetes.progression
    found = foldwise.compare(diabetes[:300], "progression", test=diabetes.iloc[300:, ::-1], models=Ridge())
    assert found.table.error["Ridge"] == pytest.approx(
        mean_squared_error(y[300:], Ridge().fit(x[:300], y[:300]).predict(x[300:])))

    mine = KNeighborsRegressor(7, algorithm="brute")
    expected = -cross_val_score(mine, x, y, cv=KFold(4), scoring="neg_mean_squared_error")
    file = examples / "diabetes.csv"
    for data, target in ((file, "progression"), (x.to_numpy(), y), (scipy.sparse.csr_matrix(x), y)):
        found = foldwise.compare(data, target, models=mine, split=IN_ORDER)
        assert found.json["models"][0]["split_errors"] == pytest.approx(expected)
        assert found.model.predict(data) == pytest.approx(mine.fit(x, y).predict(x))


def test_polars_rows_stay_polars_rows(diabetes):
    polars = pytest.importorskip("polars", reason="Debian has no such package")

    def check(x, y):
        assert isinstance(x, polars.DataFrame) and x.columns == list(diabetes.columns[:10])

    table = polars.from_pandas(diabetes)
    found = foldwise.compare(table, "progression", models=[Probe(check), Ridge()], split=IN_ORDER)
    assert (found.table.status == "ok").all()
    x = diabetes.iloc[:, :10]
    assert found.model.predict(table) == pytest.approx(Ridge().fit(x, diabetes.progression).predict(x))


def test_tuning_is_nested_as_a_grid_search_would_be(diabetes):
    grid = {"n_neighbors": np.array([1, 5, 15, 60]), "weights": ["uniform", "distance"], "p": [1, 1.5]}
    x, y = diabetes.iloc[:432, :10], diabetes.progression[:432]
    found = foldwise.compare(x, y, models={"knn": foldwise.Tuned(KNeighborsRegressor(), grid)}, split=IN_ORDER,
                             inner=IN_ORDER)
    search = GridSearchCV(KNeighborsRegressor(), grid, cv=KFold(4), scoring="neg_mean_squared_error")
    expected = -cross_val_score(search, x, y, cv=KFold(4), scoring="neg_mean_squared_error")
    assert found.json["models"][0]["split_errors"] == pytest.approx(expected)
    assert found.table.settings["knn"] == search.fit(x, y).best_params_
    assert found.model.estimators["knn"].get_params() == search.best_estimator_.get_params()


def test_a_search_takes_ranges_and_any_objects(diabetes):
    mine = foldwise.Tuned(make_pipeline(StandardScaler(), Ridge()), {
        "ridge__alpha": "0.01..1000@log", "standardscaler": [StandardScaler(with_std=False, copy=True), None]})
    table = foldwise.tune(diabetes, "progression", model=mine, search="random:trials=12", split=IN_ORDER).table
    settings = pd.DataFrame(table.settings.tolist())
    assert (table.status == "ok").all() and settings.ridge__alpha.between(0.01, 1000).all()
    assert settings.ridge__alpha.nunique() == 12
    assert set(settings.standardscaler) == {None, "StandardScaler(with_std=False)"}


def test_a_blend_mixes_it_and_predicts_with_it(diabetes):
    mine = make_pipeline(StandardScaler(), KNeighborsRegressor(10))
    fitted = foldwise.fit(diabetes, "progression", models={"mine": mine, "linear": "linear", "blend": "blend"})
    weights = fitted.json["members"]
    x, y = diabetes.iloc[:, :10], diabetes.progression
    expected = weights["mine"] * mine.fit(x, y).predict(x) + weights["linear"] * Ridge(0).fit(x, y).predict(x)
    assert fitted.model.predict(diabetes) == pytest.approx(expected)
    assert pickle.loads(pickle.dumps(fitted.model)).predict(x.to_numpy()) == pytest.approx(expected)


def test_a_winner_predicts_but_is_in_no_model_file(customers, tmp_path):
    with pytest.warns(foldwise.Note, match="No model.fwm"):
        found = foldwise.compare(customers, "churn", models={"mine": pipeline()}, split=IN_ORDER, out=tmp_path)
    expected = pipeline().fit(customers, customers.churn)
    new = customers.drop(columns="churn").iloc[::-3, ::-1]
    assert found.model.predict(new).tolist() == expected.predict(new).tolist()
    order = [list(expected.classes_).index(label) for label in found.model.classes]
    assert found.model.predict_proba(new) == pytest.approx(expected.predict_proba(new)[:, order])
    assert not any(b"sklearn" in path.read_bytes() for path in tmp_path.iterdir())
    with pytest.raises(foldwise.InvalidInput, match="pickle"):
        found.model.save(tmp_path / "model.fwm")
    assert not (tmp_path / "model.fwm").exists()
    with pytest.raises(foldwise.InvalidInput, match='lacks the column "age"'):
        found.model.predict(new.drop(columns="age"))


def test_a_class_that_a_training_set_lacks_has_probability_zero(customers):
    frame = customers.assign(churn=["absent"] * 3 + customers.churn.tolist()[3:])
    with pytest.warns(foldwise.FoldwiseWarning):
        held_out = foldwise.compare(frame, "churn", models={"mine": pipeline()}, split=IN_ORDER).predictions
    expected = pipeline().fit(frame[60:], frame.churn[60:]).predict_proba(frame[:60])
    found = held_out[held_out.split == 1][["mine_p_absent", "mine_p_left", "mine_p_stayed"]].to_numpy()
    assert found == pytest.approx(np.column_stack([np.zeros(60), expected]))


def test_xgboost_competes_although_it_refuses_words_as_labels(examples):
    from xgboost import XGBClassifier
    frame = pd.read_csv(examples / "wdbc.csv")
    mine = XGBClassifier(n_estimators=10, n_jobs=1)
    found = foldwise.compare(frame, "diagnosis", models=[mine], split=IN_ORDER)
    x, is_malignant = frame.drop(columns="diagnosis"), frame.diagnosis == "malignant"
    expected = 1 - cross_val_score(mine, x, is_malignant.astype(int), cv=KFold(4))
    assert found.json["models"][0]["split_errors"] == pytest.approx(expected)
    assert set(found.model.predict(x)) == {"benign", "malignant"}


def test_the_result_depends_on_neither_the_workers_nor_an_earlier_fit(customers):
    forest = pipeline(RandomForestClassifier(5, warm_start=True))
    options = {"models": {"forest": forest, "lda": "lda"}, "split": IN_ORDER, "loss": "brier"}
    first = foldwise.compare(customers, "churn", jobs=1, **options).json["models"]
    forest.fit(customers, customers.churn)
    assert foldwise.compare(customers, "churn", jobs=2, executor="processes", **options).json["models"] == alike(first)


def out_of_luck(x, y):
    raise RuntimeError("out of luck")


def reading_nothing(x, y):
    ctypes.string_at(0)


def sleeping(x, y):
    time.sleep(1000)


@pytest.mark.parametrize("fault, headline, frame", [
    (out_of_luck, "RuntimeError: out of luck", "out_of_luck"),
    (reading_nothing, "it crashed (Segmentation fault)", "reading_nothing"),
    (sleeping, "it passed the timeout of 2 s", "sleeping"),
    (lambda x, y: os._exit(3), "it exited with status 3", None),
])
def test_it_fails_alone_with_its_traceback(customers, fault, headline, frame):
    with pytest.warns(foldwise.FoldwiseWarning, match="broken failed") as caught:
        found = foldwise.compare(customers, "churn", models={"broken": Probe(fault), "lda": "lda"},
                                 split="kfold:k=10:repeats=10", timeout=2)
    assert found.table.status.tolist() == ["failed", "ok", "ok"] and found.chosen == "lda"
    message = found.table.message["broken"]
    assert message.partition("\n")[0].endswith(headline) and any(message in str(one.message) for one in caught)
    assert frame is None or f"in {frame}" in message
    assert "_guests" not in message and headline in " ".join(repr(found).split()) and "Traceback" not in repr(found)


def test_its_warnings_and_its_wrong_answers_are_told(customers):
    class Stranger(Probe):
        def predict(self, x):
            return ["neither"] * len(x)

    hasty = pipeline(LogisticRegression(max_iter=1))
    with pytest.warns(foldwise.FoldwiseWarning) as caught:
        foldwise.compare(customers, "churn", models=[hasty, Stranger()], split=IN_ORDER)
    told = [str(one.message) for one in caught]
    assert sum("Pipeline" in text and "ConvergenceWarning" in text for text in told) == 1
    assert any("it predicted 'neither', which is not one of the classes" in text for text in told)


@pytest.mark.parametrize("options, message", [
    ({"models": [Ridge]}, r"Pass an instance: Ridge\(\)"),
    ({"models": [StandardScaler()]}, "lacks fit or predict"),
    ({"models": [Ridge()]}, "does not apply to two classes"),
    ({"models": [Probe()], "loss": "log"}, "needs probabilities"),
    ({"models": [Probe()], "weight": "age"}, "takes no weights"),
    ({"models": [Probe((x for x in "ab"))]}, "Probe cannot be pickled"),
    ({"models": [foldwise.Tuned(LogisticRegression(), {"c": [1]})]}, "no parameter c"),
])
def test_what_cannot_work_is_refused_before_the_first_fit(customers, options, message):
    with pytest.raises(foldwise.InvalidInput, match=message):
        foldwise.compare(customers, "churn", **options)


def test_in_a_simulation_it_is_given_the_drawn_features():
    found = foldwise.simulate("sine", models={"mine": Ridge(0), "ours": "linear"}, rows=20, trials=4, test_rows=200)
    assert found.table.risk[0] == pytest.approx(found.table.risk[1])


def test_a_winning_class_of_the_callers_is_left_as_it_was(diabetes):
    method = Probe.predict
    assert foldwise.fit(diabetes, "progression", model=Probe()).model.predict(diabetes[:2]).tolist() == [151, 151]
    assert Probe.predict is method


def test_a_value_of_a_search_forgets_its_earlier_fit(diabetes):
    x, coins = diabetes.iloc[:, :10], np.random.default_rng(0).random(len(diabetes)) < 0.5
    learned = RandomForestClassifier(9, warm_start=True).fit(x, coins)
    mine = foldwise.Tuned(make_pipeline(LogisticRegression()), {"logisticregression": [learned]})
    assert foldwise.compare(x, coins, models=mine, split=IN_ORDER).table.error["Pipeline"] > 0.4


def test_a_frozen_part_draws_a_warning(diabetes):
    frozen = pytest.importorskip("sklearn.frozen", reason="it came with scikit-learn 1.6")
    mine = make_pipeline(frozen.FrozenEstimator(StandardScaler().fit(diabetes.iloc[:, :10])), Ridge())
    with pytest.warns(foldwise.FoldwiseWarning, match="frozen part"):
        foldwise.compare(diabetes, "progression", models=mine, dry_run=True)


def test_an_array_to_test_on_gets_the_labels_of_the_frame(diabetes):
    x, y = diabetes.iloc[:, :10].set_axis(range(10), axis=1), diabetes.progression
    mine = make_pipeline(FunctionTransformer(lambda rows: rows[[2, 8]]), Ridge())
    found = foldwise.compare(x[:300], y[:300], test=[x[300:].to_numpy(), y[300:]], models=mine)
    expected = mean_squared_error(y[300:], mine.fit(x[:300], y[:300]).predict(x[300:]))
    assert found.table.error["Pipeline"] == pytest.approx(expected)


@pytest.mark.parametrize("form", [list, pd.Series])
def test_texts_reach_a_vectorizer_as_texts(customers, form):
    texts = form([f"ticket {row} of a {one.plan} customer aged {one.age // 10}0" for row, one in customers.iterrows()])
    mine, churn = make_pipeline(TfidfVectorizer(), LogisticRegression()), customers.churn.to_numpy()
    found = foldwise.compare(texts, churn, models=mine, split=IN_ORDER)
    expected = 1 - cross_val_score(mine, texts, churn, cv=KFold(4))
    assert found.json["models"][0]["split_errors"] == pytest.approx(expected)
    assert found.model.predict(texts[:9]).tolist() == mine.fit(texts, churn).predict(texts[:9]).tolist()


def test_a_search_of_its_own_is_given_the_groups(diabetes):
    x, y, groups = diabetes.iloc[:, :10], diabetes.progression, np.arange(len(diabetes)) // 7
    search = GridSearchCV(Ridge(), {"alpha": [0.1, 100]}, cv=GroupKFold(3))
    found = foldwise.fit(x, y, group=groups, model=search).model.estimators["GridSearchCV"]
    expected = search.fit(x, y, groups=groups).cv_results_["mean_test_score"]
    assert found.cv_results_["mean_test_score"] == pytest.approx(expected)


def test_a_worker_has_one_core_for_an_estimator_that_asks_for_all(diabetes):
    def check(x, y):
        import joblib
        assert joblib.effective_n_jobs(-1) == joblib.cpu_count(only_physical_cores=True) == 1

    assert foldwise.fit(diabetes, "progression", model=Probe(check)).json["status"] == "ok"
