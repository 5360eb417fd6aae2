"""Writes independent answers for the default model's parts to test/fixtures/prototypes."""
import json
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, DotProduct
from sklearn.linear_model import LogisticRegression

random = np.random.default_rng(0)


def draw(*shape):
    return random.normal(size=shape).round(3)


def gaussian_process():
    """On word vectors alone, the kernel is a constant, a dot product and an RBF."""
    meanings, means, noise = draw(10, 4), draw(9, 3), 0.1
    unit = meanings / np.linalg.norm(meanings, axis=1, keepdims=True)
    centered = unit - unit[:9].mean(0)
    scaled = centered / np.sqrt((centered[:9] ** 2).sum(1).mean())
    kernel = ConstantKernel(3) + DotProduct(sigma_0=1e-9) + RBF(np.sqrt(2))

    def predict(trained, asked):
        process = GaussianProcessRegressor(kernel, alpha=noise, optimizer=None)
        mean, deviation = process.fit(scaled[trained], means[trained]).predict(scaled[[asked]], return_std=True)
        return mean[0], deviation[0, 0] ** 2 + noise

    left_out = [predict([j for j in range(9) if j != i], i) for i in range(9)]
    errors = means - np.array([mean for mean, _ in left_out])
    variances = np.array([variance for _, variance in left_out])
    residuals = errors * np.sqrt(variances.mean() / variances)[:, None]
    return dict(meanings=meanings, means=means, noise=noise, predicted=predict(list(range(9)), 9)[0], residuals=residuals)


def posterior():
    """Conditions the joint Gaussian of a person's mean and all of their windows."""
    uncertainty, noise = (factor @ factor.T + np.eye(3) for factor in (draw(3, 3), draw(3, 3)))
    prior, windows = draw(3), draw(4, 3)
    joint = np.kron(np.ones((4, 4)), uncertainty) + np.kron(np.eye(4), noise)
    mean = prior + np.tile(uncertainty, 4) @ np.linalg.solve(joint, (windows - prior).ravel())
    return dict(uncertainty=uncertainty, noise=noise, prior=prior, windows=windows, mean=mean)


def binary():
    rows, weights, penalty = draw(60, 3), random.uniform(0.5, 2, 60).round(3), 0.02
    right = rows @ [1, -2, 0.5] + random.logistic(size=60) > 0
    model = LogisticRegression(C=1 / (penalty * weights.sum()), fit_intercept=False, tol=1e-10)
    return dict(rows=rows, weights=weights, penalty=penalty, right=right, fitted=model.fit(rows, right, weights).coef_[0])


def conditional():
    """Three alternatives of two kinds, each kind with two weights."""
    rows, kinds, right = draw(50, 3, 2), random.integers(2, size=(50, 3)), random.random(50) < 0.6
    prior, penalty = np.array([1, 0, -1, 0.5]), 0.05

    def loss(weights):
        odds = (rows * weights.reshape(2, 2)[kinds]).sum(2)
        surprise = logsumexp(np.c_[odds, np.zeros(50)], 1) - np.where(right, odds[:, 0], 0)
        return surprise.mean() + penalty / 2 * ((weights - prior) ** 2).sum()

    return dict(rows=rows, kinds=kinds, right=right, prior=prior, penalty=penalty, fitted=minimize(loss, prior, tol=1e-10).x)


cases = dict(gaussianProcess=gaussian_process(), posterior=posterior(), binary=binary(), conditional=conditional())
path = Path(__file__).parent.parent / "test/fixtures/prototypes/scikit-learn.json"
path.parent.mkdir(exist_ok=True)
path.write_text(json.dumps(cases, default=lambda array: array.tolist()))
