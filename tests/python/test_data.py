"""Data in memory give what the command gives for the same cells in a file."""
import datetime
import decimal
import io

import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import foldwise

pytestmark = pytest.mark.filterwarnings("ignore::foldwise.Note")
QUICK = {"models": ["logistic:lambda=1", "tree:depth=3:leaf=5"], "split": "kfold:k=3"}
QUICK_FLAGS = "--model logistic:lambda=1 --model tree:depth=3:leaf=5 --split kfold:k=3"


def test_a_frame_gives_the_commands_result_and_is_not_changed(customers, same_as_command):
    before = customers.copy(deep=True)
    found = foldwise.compare(customers, "churn", **QUICK)
    same_as_command(found, "compare", customers, f"--target churn {QUICK_FLAGS}")
    pd.testing.assert_frame_equal(customers, before)


@pytest.mark.parametrize("types", [
    {"age": "Int64", "spend": "Float64", "plan": "string", "student": "boolean"},
    {"age": "uint8", "plan": "category", "churn": "category"},
    {"age": object, "spend": object, "student": object},
    {"age": pd.SparseDtype(int, 0)},
    {"age": ">i4"},
])
def test_the_types_of_the_columns_do_not_matter(customers, same_as_command, types):
    frame = customers.astype(types)
    same_as_command(foldwise.compare(frame, "churn", **QUICK), "compare", customers, f"--target churn {QUICK_FLAGS}")


def test_strings_are_read_as_the_cells_of_a_file(customers, same_as_command):
    frame = customers.assign(spend=[" ?" if np.isnan(cell) else f"${cell:,}" for cell in 20 * customers.spend],
                             plan=customers.plan.replace({"pro": " pro", "plus": "NA"}))
    with pytest.warns(foldwise.Note, match='"spend" holds text that spells numbers'):
        found = foldwise.compare(frame, "churn", **QUICK)
    same_as_command(found, "compare", frame, f"--target churn {QUICK_FLAGS}")


@pytest.mark.parametrize("kind", [str, "category"])
def test_a_few_numbers_as_text_or_as_categories_are_levels(customers, same_as_command, kind):
    frame = customers.assign(age=customers.age // 7)
    found = foldwise.compare(frame.astype({"age": kind}), "churn", **QUICK)
    same_as_command(found, "compare", frame, f"--target churn --categorical age {QUICK_FLAGS}")


@pytest.mark.parametrize("zone", [None, "America/New_York"])
def test_dates_order_the_rows_and_are_features_by_their_clock(customers, same_as_command, zone):
    frame = customers.assign(at=pd.date_range("2024-03-01", periods=len(customers), freq="313min", tz=zone))
    found = foldwise.compare(frame, "churn", time="at", dates="at", model="logistic:lambda=1")
    same_as_command(found, "compare", frame, "--target churn --time at --dates at --model logistic:lambda=1")


def test_objects_that_are_dates_decimals_and_durations(customers, same_as_command):
    days = [datetime.date(2024, 1, 1) + datetime.timedelta(row) for row in range(len(customers))]
    frame = customers.assign(day=days, age=customers.age * 60)
    typed = frame.assign(age=pd.to_timedelta(customers.age, unit="min"),
                         spend=[None if np.isnan(cell) else decimal.Decimal(str(cell)) for cell in frame.spend])
    found = foldwise.compare(typed, "churn", dates="day", **QUICK)
    same_as_command(found, "compare", frame, f"--target churn --dates day {QUICK_FLAGS}")


def test_free_text(customers, same_as_command):
    frame = customers.assign(remark=[f"ticket {row} says it {fate}" for row, fate in enumerate(customers.churn)])
    found = foldwise.compare(frame, "churn", text="remark", **QUICK)
    same_as_command(found, "compare", frame, f"--target churn --text remark {QUICK_FLAGS}")


def test_roles_by_name_or_by_value(customers, same_as_command):
    frame = customers.assign(family=2 ** 60 + np.arange(len(customers)) // 4, size=1 + customers.age % 3)
    flags = f"--target churn --group family --weight size {QUICK_FLAGS}"
    by_name = foldwise.compare(frame, "churn", group="family", weight="size", **QUICK)
    assert by_name.json["data"]["groups"] == 60
    same_as_command(by_name, "compare", frame, flags)
    by_value = foldwise.compare(customers.drop(columns="churn"), frame.churn, group=frame.family.to_numpy(),
                                weight=frame["size"].tolist(), **QUICK)
    same_as_command(by_value, "compare", frame, flags)


def test_a_target_that_was_made_from_a_column_does_not_leave_it_among_the_features(customers):
    for target in (customers.age, np.log(customers.age)):
        found = foldwise.compare(customers, target, model="ridge:lambda=1", split="kfold:k=3")
        assert found.json["data"]["features"] == ["spend", "plan", "student", "churn"]


def test_a_test_frame(customers, same_as_command):
    training, test = customers[:180], customers[180:]
    test.to_csv("test.csv", index=False)
    found = foldwise.compare(training, "churn", test=test[test.columns[::-1]], model="lda")
    same_as_command(found, "compare", training, "--target churn --test test.csv --model lda")
    assert found.predictions.index.equals(test.index)
    paired = foldwise.compare(training.iloc[:, :4], training.churn, test=(test.iloc[:, :4], test.churn), model="lda")
    assert paired.json["models"] == found.json["models"]


@pytest.mark.parametrize("form", [np.ascontiguousarray, np.asfortranarray, np.matrix, np.ndarray.tolist,
                                  lambda x: x.astype(np.int16), lambda x: x.astype(np.float16),
                                  lambda x: np.repeat(x[::-1], 2, axis=1)[::-1, ::2], scipy.sparse.coo_matrix])
def test_arrays_of_any_layout(examples, same_as_command, form):
    frame = pd.read_csv(examples / "diabetes.csv").round()
    frame.columns = [*(f"x{number}" for number in range(1, 11)), "target"]
    found = foldwise.compare(form(frame.to_numpy()[:, :10]), frame.target.to_numpy(), model="ridge", categorical=1,
                             split="kfold:k=3")
    same_as_command(found, "compare", frame, "--target target --model ridge --categorical x2 --split kfold:k=3")


def test_a_sparse_matrix_gives_the_result_of_its_libsvm_file():
    from sklearn.datasets import dump_svmlight_file
    random = np.random.default_rng(0)
    matrix = scipy.sparse.random(400, 2000, 0.02, "csr", random_state=0, data_rvs=lambda n: random.integers(1, 5, n))
    labels = (matrix @ random.normal(size=2000) > 0).astype(int)
    dump_svmlight_file(matrix, labels, "rows.svm", zero_based=False)
    options = {"model": "logistic:lambda=1", "split": "kfold:k=3"}
    in_memory, in_file = foldwise.compare(matrix.tocsc(), labels, **options), foldwise.compare("rows.svm", **options)
    assert in_memory.json["models"] == in_file.json["models"]
    assert (in_memory.model.predict_proba(matrix) == in_file.model.predict_proba("rows.svm")).all()


@pytest.mark.parametrize("library", ["polars", "pyarrow"])
def test_frames_that_export_arrow(customers, same_as_command, library):
    module = pytest.importorskip(library, reason="Debian has no such package")
    frame = customers.assign(at=pd.date_range("2024-03-01", periods=len(customers), freq="313min", tz="Europe/Paris"),
                             student=customers.student.astype(str).astype("category"))
    table = module.from_pandas(frame) if library == "polars" else module.Table.from_pandas(frame, preserve_index=False)
    found = foldwise.compare(table, "churn", dates="at", **QUICK)
    same_as_command(found, "compare", frame, f"--target churn --dates at {QUICK_FLAGS}")
    assert (found.model.predict(table[5:50]) == found.model.predict(frame)[5:50]).all()


@pytest.mark.parametrize("cell, kind", [([1], "list"), ({"a": 1}, "dict"), (1j, "complex"), (b"x", "bytes")])
def test_an_unsupported_type_is_named_unless_its_column_is_not_used(customers, cell, kind):
    frame = customers.assign(odd=[cell] * len(customers))
    with pytest.raises(foldwise.InvalidInput, match=f'(?s)column "odd" holds values of the type {kind}.*drop'):
        foldwise.compare(frame, "churn", **QUICK)
    with pytest.raises(foldwise.InvalidInput, match='column "odd"'):
        foldwise.compare(frame, "churn", group="odd", **QUICK)
    assert len(foldwise.compare(frame, "churn", drop="odd", **QUICK).model.predict(frame)) == len(frame)


@pytest.mark.parametrize("call, message", [
    (lambda frame: foldwise.compare(pd.concat([frame, frame.age], axis=1), "churn"), 'two columns named "age"'),
    (lambda frame: foldwise.compare(frame.assign(age=np.inf), "churn"), 'row 1, column "age": the value is infinite'),
    (lambda frame: foldwise.compare(frame, "chrun"), 'target in the data frame: unknown column "chrun"'),
    (lambda frame: foldwise.compare(frame), "Pass target with"),
    (lambda frame: foldwise.compare(frame[:0], "churn"), "no rows"),
    (lambda frame: foldwise.compare(frame, [0, 1]), "target has 2 values, but the data have 240 rows"),
    (lambda frame: foldwise.compare(frame, frame[["age", "spend"]]), "one value a row"),
    (lambda frame: foldwise.compare(frame, frame.churn.sort_index()), "another order"),
    (lambda frame: foldwise.compare(frame.age.to_numpy(), frame.churn), "reshape"),
    (lambda frame: foldwise.compare(7, "churn"), "not of the type int"),
    (lambda frame: foldwise.compare("absent.csv", "churn"), "absent.csv"),
])
def test_bad_data_name_their_cause(customers, call, message):
    with pytest.raises(foldwise.InvalidInput, match=message):
        call(customers)


def test_columns_without_a_name_and_very_many_columns_can_be_listed(customers):
    found = foldwise.fit(customers.rename(columns={"spend": ""}), "churn", features=["", "age", 2], model="lda")
    assert found.json["data"]["features"] == ["x2", "age", "plan"]
    names = [f"x{number}" for number in range(100_000, 0, -1)]
    wide = scipy.sparse.eye(20, 100_000, format="csr")
    assert foldwise.fit(wide, np.arange(20.0) / 3, features=names, model="baseline").model.features == names


def test_inspect_tells_the_type_of_each_column(customers):
    found = foldwise.inspect(pd.read_csv(io.StringIO(customers.to_csv())).assign(day=pd.Timestamp("2024-01-31")))
    assert [(one["type"], one["missing"]) for one in found.json["columns"]] == [
        ("id", 0), ("numeric", 0), ("numeric", 15), ("categorical", 0), ("categorical", 0), ("categorical", 0),
        ("date", 0)]


def test_columns_are_picked_by_a_mask_or_by_dates(customers):
    found = foldwise.fit(customers, "churn", features=[False, False, True, True, False], model="lda")
    assert found.json["data"]["features"] == ["plan", "student"]
    days = pd.date_range("2024-01-01", periods=5)
    found = foldwise.fit(customers.set_axis(days, axis=1), days[4], drop=days[0], model="lda")
    assert found.json["data"]["features"] == list(map(str, days[1:4]))


def test_a_target_that_pandas_numbered_displaces_no_column(customers):
    x, y = pd.DataFrame(customers[["age", "spend"]].to_numpy()), pd.DataFrame(customers.churn.to_numpy())
    assert foldwise.fit(x, y, model="lda").json["data"]["features"] == ["0", "1"]


def test_masked_targets_are_gaps(customers):
    ages = np.ma.masked_greater(customers.age.to_numpy(), 70)
    found = foldwise.fit(customers[["spend"]], ages, model="baseline")
    assert found.model.predict(customers[:1]) == pytest.approx([ages.mean()])


def test_arrows_categories_keep_the_level_na(customers):
    polars, pyarrow = (pytest.importorskip(name, reason="Debian has no such package") for name in ("polars", "pyarrow"))
    words = ["NA", "EU", "AS"] * 80
    coded = pyarrow.array(words).dictionary_encode()
    named = polars.Series("region", words, polars.Categorical)
    for target in (coded, pd.Series(coded, dtype=pd.ArrowDtype(coded.type)), named, named.to_frame()):
        assert sorted(foldwise.fit(customers, target, model="baseline").model.classes) == ["AS", "EU", "NA"]


def test_neither_a_stored_index_nor_the_target_is_a_feature(customers):
    polars, pyarrow = (pytest.importorskip(name, reason="Debian has no such package") for name in ("polars", "pyarrow"))
    table = pyarrow.Table.from_pandas(customers)
    frame = polars.from_arrow(table)
    for data, target in ((table, "churn"), (frame, frame.select("churn"))):
        assert foldwise.fit(data, target, model="lda").json["data"]["features"] == ["age", "spend", "plan", "student"]


def test_dicts_are_rows(customers):
    model = foldwise.fit(customers, "age", features=["spend", "plan"], model="linear").model
    rows, expected = customers[:3].to_dict("records"), model.predict(customers[:3])
    assert model.predict(rows) == pytest.approx(expected)
    assert model.predict(rows[1]) == pytest.approx(expected[1:2])
    with pytest.raises(foldwise.InvalidInput, match=r"for one row, reshape\(1, -1\)"):
        model.predict([20.5, "plus"])


def test_targets_from_other_rows_draw_a_warning(customers):
    with pytest.warns(foldwise.FoldwiseWarning, match="index of target differs"):
        foldwise.fit(customers[["age", "spend"]][:200], customers.churn[40:], model="lda")
