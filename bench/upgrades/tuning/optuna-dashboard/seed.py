"""Fill the storage named on the command line with three small, finished studies."""

import sys

import optuna

STUDIES = {
    "quadratic": ("minimize", [(4, 16.5), (1, 1.5), (3, 9.5), (2, 4.5)]),
    "resnet-accuracy": ("maximize", [(1, 0.71), (2, 0.93), (3, 0.88)]),
    "resnet-latency": ("minimize", [(1, 12.25), (2, 19.75)]),
}

optuna.logging.set_verbosity(optuna.logging.ERROR)
storage = optuna.storages.RDBStorage(sys.argv[1])
for name, (direction, trials) in STUDIES.items():
    study = optuna.create_study(study_name=name, storage=storage, direction=direction)
    study.set_user_attr("owner", "vision-team")
    for depth, value in trials:
        study.add_trial(
            optuna.trial.create_trial(
                params={"depth": depth},
                distributions={"depth": optuna.distributions.IntDistribution(1, 8)},
                value=value,
                user_attrs={"host": f"gpu-{depth}"},
            )
        )
