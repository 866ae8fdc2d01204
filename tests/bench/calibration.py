"""How often intervals cover, and how often tests tell equal models apart. Every cell is one `foldwise simulate`."""
import json
import subprocess
from collections.abc import Iterator
from typing import Any

SCENES = {
    "30 rows": "gaussians --rows 30 --model linear",
    "200 rows": "gaussians --rows 200 --model linear",
    "10% positive": "gaussians:share=0.1 --rows 200 --model lda",
    "Numbers": "linear:features=4 --rows 100 --model linear",
    "Tuned": "linear:features=10 --rows 50 --model ridge --inner kfold:k=5",
}
ESTIMATORS = ["robust-t", "corrected-t", "naive", "wald", "conservative-z", "bates", "out-of-bag", "632", "632+",
              "test-set"]

AWKWARD = {
    "Normal noise, 200 rows": "linear:features=4 --rows 200 --model linear",
    "Log-normal target, 200 rows": "skewed --rows 200 --model linear",
    "Log-normal target, 1,000 rows": "skewed --rows 1000 --model linear",
    "Log-normal weights, 200 rows": "weighted --rows 200 --model linear",
    "6 equal groups, 300 rows": "grouped:groups=6:spread=0 --rows 300 --model linear",
    "12 unequal groups, 300 rows": "grouped:groups=12 --rows 300 --model linear",
    "40 unequal groups, 300 rows": "grouped:groups=40 --rows 300 --model linear",
    "AUC with 5% positive, 300 rows": "gaussians:share=0.05 --rows 300 --model lda --loss auc",
    "60 rows of 200 columns": "linear:features=200 --rows 60 --model ridge:lambda=10",
    "Drifting coefficients, 300 rows": "drifting --rows 300 --model linear",
}

# The members are the cheap ones of the default line-up, with a small forest and a short search of boost.
BLENDED = {
    "A curve, 60 rows": "sine --rows 60 --model ridge",
    "10 linear features, 150 rows": "linear:features=10 --rows 150 --model ridge",
    "Two classes, 150 rows": "mixture --rows 150 --model logistic",
    "Two classes by log loss, 150 rows": "mixture --rows 150 --model logistic --loss log",
}
MEMBERS = "--model knn --model forest:trees=20 --model boost:leaves=4:leaf=4:features=1:extra=no:rate=0.2:trees=10,30"

# Each has two different models of nearly the same true risk.
TIES = {
    "30 rows": "mixture --rows 30 --model linear --model knn:k=9",
    "100 rows": "mixture --rows 100 --model knn:k=3,9",
    "10% positive": "gaussians:share=0.1 --rows 200 --model lda --model logistic:lambda=0.01",
    "Tuned": "gaussians --rows 100 --model ridge --model logistic --inner kfold:k=3",
}
COMPARISONS = ["robust-t", "corrected-t", "paired-t", "sign", "non-overlap", "5x2-t", "5x2-f", "mcnemar",
               "delong --loss auc", "bayes-t"]


def simulate(program: str, line: str, trials: int = 400) -> Any:
    command = [program, "simulate", *line.split(), "--trials", str(trials), "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def percent(share: float | None) -> str:
    return "no interval" if share is None else f"{share:.0%}"


def awkward_coverage(program: str) -> Iterator[list[str]]:
    yield ["Scene", "SCENE", "`robust-t`", "`corrected-t`", "Ratio of widths"]
    for name, scene in AWKWARD.items():
        robust, corrected = (simulate(program, f"{scene} --estimator {estimator}", 1000)["candidates"][0]
                             for estimator in ESTIMATORS[:2])
        # On time splits corrected-t is not about the next period, so its coverage would be of something else.
        yield [name, f"`{scene}`", percent(robust["coverage"]),
               "" if scene.startswith("drifting") else percent(corrected["coverage"]),
               f"{robust['interval_width'] / corrected['interval_width']:.2f}"]


def blend_coverage(program: str) -> Iterator[list[str]]:
    yield ["Scene", "SCENE", "The blend", "Expect", "True error of the blend over the best member's"]
    for name, scene in BLENDED.items():
        result = simulate(program, f"{scene} {MEMBERS} --model blend --split kfold:k=10 --test-rows 2000")
        *members, blend = result["candidates"]
        yield [name, f"`{scene}`", percent(blend["coverage"]), percent(result["selection"]["coverage"]),
               f"{blend['risk'] / min(member['risk'] for member in members):.3f}"]


def coverage(program: str) -> Iterator[list[str]]:
    yield ["Estimator", *SCENES]
    for name in ESTIMATORS:
        results = [simulate(program, f"{scene} --estimator {name}") for scene in SCENES.values()]
        yield [f"`{name}`", *(percent(result["candidates"][0]["coverage"]) for result in results)]


def false_positives(program: str) -> Iterator[list[str]]:
    yield ["Comparison", *TIES]
    for name in COMPARISONS:
        pairs = [simulate(program, f"{tie} --test-rows 2000 --comparison {name}")["comparisons"][0]
                 for tie in TIES.values()]
        if name == COMPARISONS[0]:
            yield ["The true difference", *(f"{pair['difference']:+.4f}" for pair in pairs)]
        yield [f"`{name.split()[0]}`", *(percent(pair["rejections"]) for pair in pairs)]
