"""Answers for the linear models, from scikit-learn, statsmodels, scipy and exact rational arithmetic."""
from fractions import Fraction

import numpy as np
import sklearn
import statsmodels
import statsmodels.api as sm
from numpy.typing import ArrayLike, NDArray
from scipy import optimize, special, stats
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.linear_model import Lasso, LogisticRegression, Ridge, RidgeClassifier

from store import store

Array = NDArray[np.float64]
Answers = dict[str, ArrayLike]

generator = np.random.default_rng(7)
X = np.round(generator.normal(size=(48, 3)) @ [[1, 0.6, 0], [0, 1, 0.5], [0, 0, 2]] + [0, 3, -1], 2)
Y = np.round(X @ [1.5, 0, -0.5] + 0.6 * X[:, 0] ** 2 + generator.standard_t(3, size=48), 2)
NOISY = Y + 2 * generator.normal(size=48)
TWO = (NOISY > np.median(NOISY)).astype(float)
THREE = np.digitize(NOISY, np.quantile(NOISY, [0.3, 0.7])).astype(float)
WEIGHTS = np.round(generator.uniform(0.2, 3, size=48), 1)
WIDE = np.round(generator.normal(size=(12, 20)), 1)
TEST = np.round(generator.normal(size=(4, 3)) + [0, 3, -1], 2)
WIDE_TEST = np.round(generator.normal(size=(2, 20)), 1)
PHI = sm.add_constant(X)


def logistic(penalty: float) -> LogisticRegression:
    return LogisticRegression(C=1 / penalty, solver="newton-cg", tol=1e-12, max_iter=1000)


def lasso(penalty: float, total_weight: float) -> Lasso:
    return Lasso(alpha=penalty / total_weight, tol=1e-14, max_iter=10**6)


def predictions() -> Answers:
    centred = WIDE - WIDE.mean(axis=0)
    huber = sm.RLM(Y, PHI, M=sm.robust.norms.HuberT(1.345)).fit(tol=1e-13, conv="coefs", maxiter=1000)
    return {
        "linear": sm.WLS(Y, PHI, WEIGHTS).fit().predict(sm.add_constant(TEST)),
        "linear_wide": Y[:12].mean() + (WIDE_TEST - WIDE.mean(axis=0)) @ np.linalg.pinv(centred, 1e-10) @ Y[:12],
        "ridge": Ridge(5).fit(X, Y, WEIGHTS).predict(TEST),
        "ridge_wide": Ridge(2).fit(WIDE, Y[:12]).predict(WIDE_TEST),
        "ridge_two": RidgeClassifier(5).fit(X, TWO).decision_function(TEST),
        "ridge_three": RidgeClassifier(5).fit(X, THREE).decision_function(TEST),
        "lasso": lasso(25, WEIGHTS.sum()).fit(X, Y, WEIGHTS).predict(TEST),
        "lasso_wide": lasso(0.3, 12).fit(WIDE, Y[:12]).predict(WIDE_TEST),
        "huber": huber.predict(sm.add_constant(TEST)),
        "logistic_two": logistic(2).fit(X, TWO, WEIGHTS).predict_proba(TEST),
        "logistic_three": logistic(2).fit(X, THREE, WEIGHTS).predict_proba(TEST),
        "logistic_wide": logistic(0.5).fit(WIDE, THREE[:12]).predict_proba(WIDE_TEST),
        "logistic_free": sm.MNLogit(THREE, PHI).fit(disp=0, tol=1e-12).predict(sm.add_constant(TEST)),
        "lda_two": LinearDiscriminantAnalysis().fit(X, TWO).predict_proba(TEST),
        "lda_three": LinearDiscriminantAnalysis().fit(X, THREE).predict_proba(TEST),
        "qda_two": QuadraticDiscriminantAnalysis().fit(X, TWO).predict_proba(TEST),
        "qda_three": QuadraticDiscriminantAnalysis().fit(X, THREE).predict_proba(TEST),
    }


def likelihood_facts() -> Answers:
    """The log-likelihood and Takeuchi's trace; for penalized fits, the trace of the smoother."""
    line = sm.OLS(Y, PHI).fit()
    variance = line.ssr / len(Y)
    gradients = np.column_stack([PHI * line.resid[:, None] / variance, (line.resid**2 / variance - 1) / (2 * variance)])
    information = np.diag([0, 0, 0, 0, len(Y) / (2 * variance**2)])
    information[:4, :4] = PHI.T @ PHI / variance
    answers: Answers = {
        "linear_facts": [line.llf, np.trace(np.linalg.solve(information, gradients.T @ gradients))],
        "ridge_trace": np.trace(Ridge(30).fit(X, np.eye(len(Y))).predict(X)),
    }
    for key, model in (("two_facts", sm.Logit(TWO, PHI)), ("three_facts", sm.MNLogit(THREE, PHI))):
        fit = model.fit(disp=0, tol=1e-12)
        point = np.ravel(fit.params, order="F")
        scores = model.score_obs(point)
        answers[key] = [fit.llf, np.trace(np.linalg.solve(-model.hessian(point), scores.T @ scores))]
    return answers


def sampled_logistic_evidence(penalty: float) -> float:
    """The integral itself, by importance sampling."""
    phi = sm.add_constant(X - X.mean(axis=0))
    fit = sm.Logit(TWO, phi).fit(disp=0)
    proposal = stats.multivariate_t(fit.params, fit.cov_params(), df=5, seed=1)
    points = proposal.rvs(400_000)
    log_likelihoods = -np.logaddexp(0, -(2 * TWO - 1) * (points @ phi.T)).sum(axis=1)
    log_priors = stats.norm.logpdf(points, scale=[10] + 3 * [penalty**-0.5]).sum(axis=1)
    return float(special.logsumexp(log_likelihoods + log_priors - proposal.logpdf(points)) - np.log(len(points)))


def empirical_bayes() -> Answers:
    """From the n x n covariance of the targets."""
    centred, deviations = X - X.mean(axis=0), Y - Y.mean()
    contrasts = np.linalg.svd(np.ones((len(Y), 1)))[0][:, 1:]

    def covariance(logs: Array) -> Array:
        return np.exp(logs[0]) * np.eye(len(Y)) + np.exp(logs[1]) * centred @ centred.T

    def cost(logs: Array) -> float:
        return float(-stats.multivariate_normal.logpdf(Y @ contrasts, cov=contrasts.T @ covariance(logs) @ contrasts))

    logs = optimize.minimize(cost, [0, 0], method="Nelder-Mead", options={"xatol": 1e-9, "fatol": 1e-13}).x
    slopes = np.exp(logs[1]) * centred.T @ np.linalg.solve(covariance(logs), deviations)
    evidence = stats.multivariate_normal.logpdf(deviations, cov=covariance(logs) + Y.var())
    return {"bayes": Y.mean() + (TEST - X.mean(axis=0)) @ slopes, "bayes_facts": [evidence, np.exp(logs[0])]}


def average_by_bic() -> Answers:
    def powers(x: Array, degree: int) -> Array:
        return np.column_stack([np.ones(len(x)), *(x**power for power in range(1, degree + 1))])

    fits = [sm.OLS(Y, powers(X, degree)).fit() for degree in range(4)]
    posteriors = special.softmax([-fit.bic / 2 for fit in fits])
    members = [fit.predict(powers(TEST, degree)) for degree, fit in enumerate(fits)]
    return {"average": posteriors @ members, "average_posteriors": posteriors}


def exact_polynomial() -> Answers:
    """Degree 10 on [-9, -3], as hard as NIST's Filip problem."""
    x = np.round(generator.uniform(-9, -3, size=40), 3)
    y = np.round(np.tanh(x + 6) + 0.01 * generator.normal(size=40), 4)
    records = np.array([[Fraction(u) ** power for power in range(11)] + [Fraction(v)] for u, v in zip(x, y)])
    system = records[:, :-1].T @ records
    for pivot in range(11):
        row = system[pivot] / system[pivot, pivot]
        system = system - np.outer(system[:, pivot], row)
        system[pivot] = row
    return {"curve_x": x, "curve_y": y, "curve_coefficients": system[:, -1]}


store("linear", f"scikit-learn {sklearn.__version__} and statsmodels {statsmodels.__version__}", {
    "x": X, "y": Y, "two": TWO, "three": THREE, "weights": WEIGHTS, "test": TEST, "wide": WIDE, "wide_test": WIDE_TEST,
    "logistic_evidence": sampled_logistic_evidence(2),
    **predictions(), **likelihood_facts(), **empirical_bayes(), **average_by_bic(), **exact_polynomial(),
})
