"""search_peer.py PROGRAM PROBLEM: prints the best error that Optuna's default TPE finds with each seed.

Foldwise computes the error of each setting that Optuna proposes, so only the search differs.
"""
import sys

import optuna

from search_problems import PROBLEMS, SEEDS, TRIALS, Problem, Range, best_error


def suggestion(trial: optuna.Trial, name: str, values: Range) -> float:
    suggest = trial.suggest_int if values.integer else trial.suggest_float
    return suggest(name, values.low, values.high, log=values.log)


def lowest_error(program: str, problem: Problem, seed: int) -> float:
    def objective(trial: optuna.Trial) -> float:
        setting = {name: suggestion(trial, name, values) for name, values in problem.ranges.items()}
        return best_error(problem.tune(program, setting, seed))

    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed))
    study.optimize(objective, n_trials=TRIALS)
    return study.best_value


if __name__ == "__main__":
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    for seed in SEEDS:
        print(lowest_error(sys.argv[1], PROBLEMS[sys.argv[2]], seed))
