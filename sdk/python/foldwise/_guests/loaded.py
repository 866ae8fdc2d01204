"""An estimator that has won, in the caller's own process."""
import pickle
from typing import Any

import numpy as np

from .component import Call, Learner, Refusal
from .fitting import FittedEstimator, Outputs, explanation
from .rows import take_rows


class LoadedEstimator(Learner):
    """Its owner sets `new_rows` to the table for as long as the library predicts."""

    _fitted: FittedEstimator

    def __init__(self) -> None:
        self.new_rows: Any = None

    @property
    def estimator(self) -> Any:
        return self._fitted.estimator

    def load(self, state: bytes) -> "LoadedEstimator":
        self._fitted = pickle.loads(state)
        return self

    def predict(self, rows: Any, scores: bool, probabilities: bool, call: Call) -> Outputs:
        try:
            features = take_rows(self.new_rows, -1 - rows[:, 0].astype(np.intp))
            return self._fitted.predict(features, scores, probabilities)
        except Exception as error:
            raise Refusal(explanation(error)) from None

    def state(self, call: Call) -> bytes:
        raise Refusal("its model has its state already")

    def release(self) -> None:
        """It has nothing to give back."""
