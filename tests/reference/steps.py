"""Principal components, F statistics and TF-IDF by scikit-learn, which is given a weight as copies of the row."""
import numpy as np
import sklearn
from numpy.typing import ArrayLike, NDArray
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.feature_selection import f_classif, f_regression

from store import store

Array = NDArray[np.float64]


def scores(training: Array, rows: Array, components: int) -> Array:
    """With the largest loading of each axis positive."""
    pca = PCA(components, svd_solver="full").fit(training)
    signs = np.sign([axis[np.abs(axis).argmax()] for axis in pca.components_])
    return np.asarray(pca.transform(rows) * signs)


random = np.random.default_rng(0)
features = (random.normal(size=(30, 12)) * np.linspace(3, 0.3, 12) @ random.normal(size=(12, 12)) + 5).round(2)
queries = random.normal(5, 3, size=(3, 12)).round(2)
weights = random.integers(1, 5, size=30)
numbers = (features[:, 3] + 4 * random.normal(size=30)).round(2)
classes = np.digitize(numbers, np.quantile(numbers, [0.3, 0.7]))
copies = np.repeat(np.arange(30), weights)

values: dict[str, ArrayLike] = {
    "features": features, "queries": queries, "weights": weights, "numbers": numbers, "classes": classes,
    "tall": scores(features, queries, 4),
    "tall_weighted": scores(features[copies], queries, 4),
    "wide": scores(features[:8], queries, 4),
    "wide_weighted": scores(features[copies[copies < 8]], queries, 4),
    "components_for_95_percent": PCA(0.95, svd_solver="full").fit(features).n_components_,
}
for suffix, rows in (("", np.arange(30)), ("_weighted", copies)):
    values["ranking_numbers" + suffix] = np.argsort(-f_regression(features[rows], numbers[rows])[0])
    values["ranking_classes" + suffix] = np.argsort(-f_classif(features[rows], classes[rows])[0])

texts = ["The cat sat on the mat.", "The dog sat; the dog ran, the dog sat!", "A cat, a dog", "", "on the mat 42", "42"]
new_texts = ["THE CAT and the dog sat on the mat", "zebra"]
for key, least, longest in (("tf_idf", 2, 2), ("tf_idf_every_word", 1, 1), ("tf_idf_every_pair", 1, 2)):
    vectorizer = TfidfVectorizer(token_pattern=r"\w+", sublinear_tf=True, min_df=least, ngram_range=(1, longest))
    values[key] = vectorizer.fit(texts).transform(texts + new_texts).toarray()

store("steps", f"scikit-learn {sklearn.__version__}", values)
