"""Writes studies.db into the current folder."""

import optuna
from optuna.trial import TrialState

optuna.logging.set_verbosity(optuna.logging.WARNING)
studies = [
    ("churn-model", "maximize", [(0.1, 3, 0.81), (0.1, 9, 0.88), (0.01, 6, 0.91), (1.0, 12, TrialState.FAIL), (0.5, 2, TrialState.PRUNED), (0.05, 5, 0.86)]),
    ("demand-forecast", "minimize", [(0.05, 4, 14.5), (0.05, 8, 11.25), (0.2, 6, 12.75)]),
    ("review-sentiment", "maximize", [(0.2, 2, 0.66), (0.02, 7, 0.74)]),
    ("old-draft", "minimize", []),
]
for name, direction, trials in studies:
    study = optuna.create_study(storage="sqlite:///studies.db", study_name=name, direction=direction)
    study.set_user_attr("owner", "Ada Marsh")
    for rate, depth, result in trials:
        study.enqueue_trial({"learning_rate": rate, "max_depth": depth})
        trial = study.ask()
        trial.suggest_float("learning_rate", 0.01, 1.0, log=True)
        trial.suggest_int("max_depth", 1, 12)
        if isinstance(result, TrialState):
            study.tell(trial, state=result)
        else:
            study.tell(trial, result)
