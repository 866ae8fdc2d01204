"""scikit-learn's scores of weighted predictions with ties, for numbers and for two and three classes."""
import numpy as np
import sklearn
from numpy.typing import ArrayLike
from sklearn import metrics

from store import store

ROWS = 30
generator = np.random.default_rng(1)
weights = generator.integers(1, 9, ROWS) / 4


def number_scores() -> dict[str, ArrayLike]:
    targets = generator.normal(size=ROWS).round(2)
    values = (targets + generator.normal(0.3, 0.7, ROWS)).round(2)
    squared = metrics.mean_squared_error(targets, values, sample_weight=weights)
    return {
        "targets": targets,
        "values": values,
        "squared": squared,
        "rmse": np.sqrt(squared),
        "absolute": metrics.mean_absolute_error(targets, values, sample_weight=weights),
        "r2": metrics.r2_score(targets, values, sample_weight=weights),
    }


def class_scores(class_count: int) -> dict[str, ArrayLike]:
    targets = generator.integers(class_count, size=ROWS)
    indicators = np.eye(class_count)[targets]
    probabilities = np.array([generator.multinomial(8, row / row.sum()) / 8 for row in 1 + 0.7 * indicators])
    values = probabilities.argmax(axis=1)
    binary = class_count == 2
    scores = 4 * probabilities[:, 1] - 2 if binary else probabilities
    truth = targets if binary else indicators
    options = {"sample_weight": weights, "average": "binary" if binary else "macro"}
    own = [1] if binary else range(class_count)
    found = {
        "targets": targets,
        "values": values,
        "scores": scores,
        "probabilities": probabilities,
        "zero-one": metrics.zero_one_loss(targets, values, sample_weight=weights),
        "accuracy": metrics.accuracy_score(targets, values, sample_weight=weights),
        "balanced-accuracy": metrics.balanced_accuracy_score(targets, values, sample_weight=weights),
        "precision": metrics.precision_score(targets, values, **options),
        "recall": metrics.recall_score(targets, values, **options),
        "f1": metrics.f1_score(targets, values, **options),
        "specificity": np.mean([metrics.recall_score(targets != k, values != k, sample_weight=weights) for k in own]),
        "mcc": metrics.matthews_corrcoef(targets, values, sample_weight=weights),
        "log": metrics.log_loss(targets, probabilities, sample_weight=weights, eps=1e-15),
        "brier": sum(metrics.brier_score_loss(targets == k, probabilities[:, k], sample_weight=weights) for k in own),
        "auc": metrics.roc_auc_score(truth, scores, sample_weight=weights),
        "average-precision": metrics.average_precision_score(truth, scores, sample_weight=weights),
    }
    if binary:
        found["hinge"] = metrics.hinge_loss(targets, scores, sample_weight=weights)
        found["logistic"] = metrics.log_loss(targets, 1 / (1 + np.exp(-scores)), sample_weight=weights)
    return found


tasks = {0: number_scores(), 2: class_scores(2), 3: class_scores(3)}
answers = {f"{class_count}/{key}": value for class_count, task in tasks.items() for key, value in task.items()}
store("losses", f"scikit-learn {sklearn.__version__}", {"weights": weights, **answers})
