"""The same job in Python, as far as the encoder's features. It is spared the checks of the clock and
the values, learning the upright, scoring, smoothing and counting."""

import sys

import numpy as np
import onnxruntime
import polars as pl
from measure import measure
from scipy.signal import lfilter, resample_poly

folder = sys.argv[1]
UPRIGHT = np.float32([1, 0, 0])
BATCH = 256


def compress(values):
    return values / np.sqrt(1 + np.abs(values))


def norm(axes):
    return np.sqrt(np.einsum("wat,wat->wt", axes, axes))[:, None]


def body_frame(axes):
    """From (window, axis, time), in g, to the encoder's channels."""
    up = axes.mean(2)
    up /= np.linalg.norm(up, axis=1, keepdims=True)
    vertical = up[:, None] @ axes
    across = axes - up[:, :, None] * vertical
    principal = np.linalg.eigh(across @ across.swapaxes(1, 2))[1][:, :, :0:-1].swapaxes(1, 2) @ across
    principal *= np.where((principal * principal * principal).sum(2, keepdims=True) < 0, -1, 1).astype("f")
    frame = np.concatenate([vertical - 1, principal], 1)
    change = np.diff(frame, prepend=frame[:, :, :1])
    smooth = lfilter(np.float32([0.25]), np.float32([1, -0.75]), axes, zi=0.75 * axes[:, :, :1])[0]
    angle = np.arccos(np.clip((UPRIGHT @ smooth)[:, None] / norm(smooth), -1, 1))
    motion = [compress(4 * frame), compress(4 * norm(axes) - 4), compress(30 * change) / 2]
    posture = [compress(2 * UPRIGHT @ axes)[:, None], angle - 1, np.log(0.1 + angle), np.ones_like(angle)]
    return np.concatenate([*motion, np.log(0.1 + 20 * norm(change)) / 2, *posture], 1)[:, :, None]


def work():
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 2
    encoder = onnxruntime.InferenceSession(f"{folder}/encoder.onnx", options)
    table = pl.read_csv(f"{folder}/long.csv", schema_overrides=[pl.Float64] + 3 * [pl.Float32])
    slow = np.stack([resample_poly(column.to_numpy(), 1, 5) for column in table.get_columns()[1:]])
    windows = slow.reshape(3, -1, 100).transpose(1, 0, 2)
    batches = (np.ascontiguousarray(windows[at : at + BATCH]) for at in range(0, len(windows), BATCH))
    return np.concatenate([encoder.run(None, {"windows": body_frame(it)})[0] for it in batches])


measure(work, lambda features: [])
