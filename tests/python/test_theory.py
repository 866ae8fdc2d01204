"""The coefficients of a fit, the covariance penalty, and the figure of shatter."""
import pickle

import numpy as np
import pandas as pd
import pytest
from optimism import simulate

import foldwise

LINE = pd.DataFrame({"x": [0, 2, 4], "y": [0.5, 2.5, 1.5]})


def test_coefficients_are_a_frame():
    """The slope is 1/4 and RSS is 3/2, with one degree of freedom. The squares of x about its mean sum to 8."""
    table = pickle.loads(pickle.dumps(foldwise.fit(LINE, target="y", model="linear"))).coefficients
    assert list(table.index) == ["intercept", "x"]
    assert list(table) == ["value", "standard_error", "standardized"]
    np.testing.assert_allclose(table, [[1, np.sqrt(1.5 * (1 / 3 + 4 / 8)), np.nan], [0.25, np.sqrt(1.5 / 8), 0.5]])


def test_what_a_model_lacks_is_missing_from_the_frame():
    assert foldwise.fit(LINE, target="y", model="ridge:lambda=1").coefficients["standard_error"].isna().all()
    assert foldwise.fit(LINE, target="y", model="knn:k=1").coefficients.shape == (0, 3)
    with pytest.raises(ValueError, match="dry run"):
        foldwise.fit(LINE, target="y", model="linear", dry_run=True).coefficients


@pytest.mark.parametrize("case", [(200, 10, 1.5, "logistic:lambda=0"), (100, 20, 1.5, "logistic:lambda=10")])
def test_the_covariance_penalty_is_near_the_true_optimism(case):
    found = simulate(*case, trials=100)
    assert found.share_rated == 1
    assert found.estimated == pytest.approx(found.true, rel=0.2)


def test_shatter_shows_and_writes_the_growth_function(tmp_path):
    found = foldwise.shatter("lda", dimensions=1, trials=2, out=tmp_path / "run")
    assert "The growth function" in found._repr_html_()
    assert "The growth function" in (tmp_path / "run/report.html").read_text()
