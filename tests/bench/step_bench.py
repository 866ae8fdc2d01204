"""Pipelines beside scikit-learn's, and the memory that a large sparse file takes."""
import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from workloads import blocks, data_file, timed

PEER = str(Path(__file__).with_name("step_peer.py"))
Rows = Iterator[list[str]]


def zipf_draws(random: np.random.Generator, choices: int, shape: int | tuple[int, int]) -> np.ndarray:
    """Whole numbers below `choices`, of which the k-th is about 1 / k times as frequent as the first, as words are."""
    return np.asarray(np.exp(random.random(shape) * np.log(choices + 1)) - 1, dtype=int).clip(0, choices - 1)


def text_file(folder: Path, rows: int) -> Path:
    """Texts of 10 to 50 made-up words from a vocabulary of 30,000. Each word pulls a little toward one class."""
    path = folder / f"{rows}-texts.csv"
    if not path.exists():
        random = np.random.default_rng(0)
        letters = np.array(list("abcdefghijklmnopqrstuvwxyz"))
        words = ["".join(random.choice(letters, random.integers(3, 10))) for _ in range(30_000)]
        pulls = random.normal(size=len(words))
        texts = [zipf_draws(random, len(words), int(random.integers(10, 51))) for _ in range(rows)]
        scores = np.array([pulls[text].mean() for text in texts])
        labels = scores + 0.3 * scores.std() * random.normal(size=rows) > np.median(scores)
        path.write_text("text,y\n" + "".join(" ".join(words[word] for word in text) + f",{int(label)}\n"
                                             for text, label in zip(texts, labels)))
    return path


def sparse_file(folder: Path, rows: int, entries_a_row: int, columns: int) -> Path:
    """LIBSVM. Each row has one entry in each of `entries_a_row` equal bands of columns. Written once."""
    path = folder / f"{rows}x{columns}.svm"
    if path.exists():
        return path
    random = np.random.default_rng(0)
    weights = random.normal(size=columns)
    band, block = columns // entries_a_row, 20_000
    line = "%d" + " %d:%.3f" * entries_a_row + "\n"
    with open(path.with_suffix(".part"), "w") as file:
        for _ in range(rows // block):
            places = zipf_draws(random, band, (block, entries_a_row)) + band * np.arange(entries_a_row)
            values = 0.1 + random.random(places.shape)
            scores = (weights[places] * values).sum(axis=1)
            labels = scores + random.normal(size=block) > np.median(scores)
            pairs = np.stack([places + 1, values], axis=2).reshape(block, -1)
            file.write(line * block % tuple(np.column_stack([labels, pairs]).ravel().tolist()))
    return path.with_suffix(".part").rename(path)


def lowest_error(output: str) -> float:
    return float(min(candidate["error"] for candidate in json.loads(output)["candidates"]))


def pipelines(program: str, folder: Path, python: str) -> Rows:
    version = timed([python, "-c", "import sklearn; print(sklearn.__version__)"]).output.strip()
    pca = "--step pca:components=5,10,20,40,80 --model ridge:lambda=0.01..1e4@20log"
    yield ["Pipeline", "Data", "Foldwise", f"GridSearchCV {version}", "Ratio", "Best errors"]
    for name, file, options in (
            *(("pca", data_file(folder, rows, columns, False), pca)
              for rows, columns in ((20_000, 100), (2_000, 500), (20_000, 400))),
            ("text", text_file(folder, 10_000), "--text text --model logistic:lambda=0.001..10@10log")):
        ours = timed([program, "tune", str(file), "--target", "y", "--json", "--jobs", "2", "--split", blocks(5),
                      *options.split()], 3)
        theirs = timed([python, PEER, name, str(file)])
        yield [name, file.stem.removesuffix("-numbers"), f"{ours.seconds:.2f} s", f"{theirs.seconds:.1f} s",
               f"{theirs.seconds / ours.seconds:.1f}x",
               f"{lowest_error(ours.output):.5f}, {float(theirs.output):.5f}"]


def sparse_memory(program: str, folder: Path) -> Rows:
    rows, entries_a_row = 1_000_000, 50
    file = sparse_file(folder, rows, entries_a_row, 100_000)
    compressed = rows * (8 + 12 * entries_a_row)
    yield ["Model", "Time", "Peak memory", "Compressed rows", "Ratio", "Best error"]
    for model in ("logistic:lambda=1,10,100", "ridge:lambda=1,10,100 --task regression", "logistic:l1=1:lambda=10,100",
                  "lasso:lambda=10,100 --task regression"):
        timing = timed([program, "tune", str(file), "--json", "--jobs", "2", "--scale", "none", "--split", blocks(3),
                        "--model", *model.split()])
        yield [f"`{model.split()[0]}`", f"{timing.seconds:.0f} s", f"{timing.peak_bytes / 1e6:,.0f} MB",
               f"{compressed / 1e6:,.0f} MB", f"{timing.peak_bytes / compressed:.2f}",
               f"{lowest_error(timing.output):.4f}"]
