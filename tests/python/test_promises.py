"""What each release promised of the Python package."""
import csv
import json
import pickle

import pandas as pd
import pytest
from conftest import ROOT
from python_surface import surface

RELEASES = sorted(path.parent for path in (ROOT / "tests/compatibility").glob("*/python.txt"))


def test_no_name_or_keyword_has_gone():
    promised = {name for release in RELEASES for name in (release / "python.txt").read_text().split()}
    assert "compare:models" in promised
    assert promised - surface() == set()


@pytest.mark.filterwarnings("ignore::foldwise.FoldwiseWarning")
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_pickled_model_predicts_as_the_command_did(release):
    stored = list(csv.DictReader(json.loads((release / "predictions.json").read_text())["lda-multiclass"]))
    model, new = pickle.loads((release / "model.pickle").read_bytes()), pd.read_csv(release / "new.csv")
    assert model.predict(new).tolist() == [row["prediction"] for row in stored]
    expected = [float(row[f"p_{label}"]) for row in stored for label in model.classes]
    assert model.predict_proba(new).ravel() == pytest.approx(expected, abs=1e-6)
