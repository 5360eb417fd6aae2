"""Prints MiniRocket's labels for test.npy, given train.npy and labels.json in a folder.

A row holds a window's three axes, one after another. aeon's defaults apply: 10,000 kernels and ridge.
"""

import json
import sys
from pathlib import Path

import numpy as np
from aeon.classification.convolution_based import RocketClassifier

folder = Path(sys.argv[1])
train, test = (np.load(folder / f"{side}.npy") for side in ("train", "test"))
labels = np.array(json.loads((folder / "labels.json").read_text(encoding="utf-8")))
model = RocketClassifier(rocket_transform="minirocket", random_state=0)
model.fit(train.reshape(len(train), 3, -1), labels)
print(json.dumps(model.predict(test.reshape(len(test), 3, -1)).tolist()))
