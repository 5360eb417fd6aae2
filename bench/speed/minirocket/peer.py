"""aeon's MiniRocket with its defaults: 10,000 kernels and a cross-validated ridge classifier."""

import json
import sys
from pathlib import Path

import numpy as np
from aeon.classification.convolution_based import RocketClassifier
from measure import measure

folder = Path(sys.argv[1])
train, test = (np.load(folder / f"{side}.npy").reshape(-1, 3, 100) for side in ("train", "test"))
truth = json.loads((folder / "truth.json").read_text(encoding="utf-8"))
labels = np.array(truth["labels"])


def train_and_test(every=1):
    model = RocketClassifier(rocket_transform="minirocket", random_state=0)
    return model.fit(train[::every], labels[::every]).predict(test[::every])


# Numba compiles the transform on its first use, which is not timed.
train_and_test(every=50)
measure(train_and_test, lambda predicted: [np.mean(predicted == truth["answers"])])
