"""The columns of motionFeatures() in NumPy, for many windows at once and in their precision."""

import math

import numpy as np
from scipy import fft

BAND_EDGES_HZ = np.array([0.15, 0.6, 1.1, 1.6, 2.2, 3, 4.2, 6, 10.01])


def dot(a, b):
    return np.einsum("...i,...i->...", a, b)


def describe(signals, noise, rate, detailed):
    """Takes (..., samples), and gives (..., features), the centered signals and their spreads."""
    length = signals.shape[-1]
    mean = signals.mean(-1)
    centered = signals - mean[..., None]
    squares = centered * centered
    energy = squares.sum(-1)
    spread = np.sqrt(energy / length) + noise
    lag = max(1, math.floor(0.04 * rate + 0.5))
    steps = (signals[..., lag:] - signals[..., :-lag]) * (rate / lag / 20)
    step_squares = steps * steps
    jerk = np.sqrt(step_squares.mean(-1)) + noise
    # NumPy's SIMD sort is quicker than its partition at two ranks.
    ordered = np.sort(signals)
    rank = math.floor(0.1 * (length - 1) + 0.5)
    skew = dot(squares, centered) / length / (spread * spread * spread)

    size = 2 ** math.ceil(math.log2(1.5 * length))
    bins = fft.rfft(centered, size)
    power = bins.real**2 + bins.imag**2
    edges = np.minimum(size // 2 + 1, np.ceil(BAND_EDGES_HZ * size / rate)).astype(int)
    used = np.arange(edges[0], edges[-1])
    variance = power[..., edges[0] : edges[-1]] * (2 / size / length)
    in_band = (used[:, None] >= edges[:-1]) & (used[:, None] < edges[1:])
    noise_power = np.asarray(noise * noise, signals.dtype)
    bands = 0.5 * np.log(variance @ in_band.astype(signals.dtype) + noise_power[..., None] / 3)
    columns = [mean, ordered[..., rank], ordered[..., -1 - rank]]
    columns += [np.log(spread), np.log(jerk), np.arcsinh(skew), *np.moveaxis(bands, -1, 0)]
    if detailed:
        columns += spectral_shape(variance, noise_power, used * rate / size)
        jerk_skew = dot(step_squares, steps) / (length - lag) / (jerk * jerk * jerk)
        kurtosis = dot(squares, squares) / length / np.square(spread * spread)
        columns += [np.arcsinh(jerk_skew), np.log1p(kurtosis)]
        columns += repetition(fft.irfft(power), energy + length * noise_power, length, rate)
    return np.stack(columns, -1), centered, spread


def spectral_shape(variance, noise_power, hertz):
    floor = noise_power / len(hertz)
    floored = variance + floor[..., None]
    squared = floored * floored
    squares = squared.sum(-1) + floor * floor
    weighted = squared @ np.log(hertz + 0.3).astype(variance.dtype)
    return [np.log((floored.sum(-1) + floor) ** 2 / squares), weighted / squares]


def repetition(products, energy, length, rate):
    first, end = math.ceil(0.25 * rate), min(length // 2, math.floor(2.5 * rate))
    unbiasing = np.sqrt(length / (length - np.arange(end))).astype(products.dtype)
    correlation = products[..., :end] * unbiasing
    rise = (correlation - np.minimum.accumulate(correlation, -1))[..., first:]
    best = rise.argmax(-1)[..., None]
    prominence = np.take_along_axis(rise, best, -1)[..., 0]
    peak = np.take_along_axis(correlation, best + first, -1)[..., 0]
    return [np.where(prominence > 0, peak, 0) / energy, prominence / energy]


def derived_signals(axes):
    """Takes (3, windows, samples), and gives the magnitude and the parts along and across gravity,
    and the direction of gravity."""
    means = axes.mean(-1)
    up = means / (np.linalg.norm(means, axis=0) + 1e-6)
    along = np.einsum("awi,aw->wi", axes, up)
    return np.stack([norm(axes), along, norm(axes - along * up[..., None])]), up


def norm(axes):
    return np.sqrt(np.einsum("awi,awi->wi", axes, axes))


def jolt_timing(axes, up, vertical, vertical_spread, noise, rate):
    """Correlates the jolts across and along gravity with the centered vertical signal."""
    length = axes.shape[-1]
    lag, reach = (max(1, math.floor(seconds * rate + 0.5)) for seconds in (0.05, 0.1))
    steps = axes[..., lag:] - axes[..., :-lag]
    along = np.einsum("awi,aw->wi", steps, up)
    columns = []
    for jolts in norm(steps - along * up[..., None]), np.abs(along):
        jolts -= jolts.mean(-1, keepdims=True)
        spreads = (np.sqrt(dot(jolts, jolts) / (length - lag)) + noise) * vertical_spread
        for shift in -reach, 0, reach:
            start, end = max(lag, -shift), min(length, length - shift)
            sums = dot(jolts[:, start - lag : end - lag], vertical[:, start + shift : end + shift])
            columns.append(sums / (end - start) / spreads)
    return columns


def trajectory_features(axes, magnitude, noise, rate, orientation_free):
    """Takes (3, windows, samples) and the standardized magnitude, and gives a list of columns."""
    length = axes.shape[-1]
    seconds = (0.05, 0.25, 0.8, 0.05, 0.1, 0.2, 0.35, 0.55, 0.8, 1.2)
    jolt, stroke, swing, *shifts = (max(1, math.floor(it * rate + 0.5)) for it in seconds)
    pairs = [(0, 1), (1, 2), (2, 0)]

    def product(a, b, shift=0):
        count = min(a.shape[-1], b.shape[-1] - shift)
        return dot(a[..., :count], b[..., shift : shift + count]) / count

    def standardized(series, floor):
        return (series - series.mean(-1, keepdims=True)) / (series.std(-1, keepdims=True) + floor)

    columns = []
    for lag, turn in (swing, 0), (stroke, shifts[2]), (jolt, jolt):
        changes = axes[..., lag:] - axes[..., :-lag]
        lengths = norm(changes) + noise
        units = changes / lengths
        logs = np.log(lengths)
        columns += [logs.mean(-1), logs.std(-1)]
        if not orientation_free:
            columns += [*product(units, units), *(product(units[a], units[b]) for a, b in pairs)]
        if turn:
            columns += [product(units, units, shift).sum(0) for shift in shifts]
        if turn and not orientation_free:
            columns += list(product(units[:, None], units[None], turn).reshape(9, -1))

    time = np.broadcast_to((np.arange(length, dtype=axes.dtype) * 2 + 1) / length - 1, magnitude.shape)
    effort = np.stack([magnitude[:, :-jolt], standardized(logs, 0.05), time[:, :-jolt]])
    columns += [product(effort[1], effort[1], shift) for shift in shifts]
    columns += [product(effort[a], effort[b]) for a, b in pairs]
    if orientation_free:
        return columns
    axes = standardized(axes, noise)
    for shift in shifts[1:]:
        columns += list(product(axes, axes, shift))
    columns += list(product(axes[:, None], effort[None]).reshape(9, -1))
    for part in effort[:2]:
        columns += list(product(axes, part, shifts[1]) - product(part, axes, shifts[1]))
    return columns


def triad_features(axes, noise, rate, gravity, orientation_free=False):
    """Takes (3, windows, samples), and gives (windows, features)."""
    length = axes.shape[-1]
    wholes, up = derived_signals(axes) if gravity else (norm(axes)[None], None)
    described, centered, spreads = describe(wholes, noise, rate, True)
    blocks = list(described)
    magnitude = centered[0] / spreads[0][:, None]
    if gravity:
        blocks.append(dot(centered[1], centered[2]) / length / (spreads[1] * spreads[2]))
        steadiness = np.linalg.norm(dot(axes, 1 / (wholes[0] + 1e-3)), axis=0) / length
        blocks.append(np.log(np.maximum(0, 1 - steadiness) + 1e-4))
        blocks += jolt_timing(axes, up, centered[1], spreads[1], noise, rate)
    if not orientation_free:
        if gravity:
            blocks += [it for share in up for it in (share, np.abs(share))]
        described, centered, spreads = describe(axes, noise, rate, False)
        blocks += list(described)
        for a, b in (0, 1), (1, 2), (2, 0):
            blocks.append(dot(centered[a], centered[b]) / length / (spreads[a] * spreads[b]))
    blocks += trajectory_features(axes, magnitude, noise, rate, orientation_free)
    return np.column_stack(blocks)


def single_features(signals, rate):
    """Takes (windows, samples) of a channel with no unit, and gives (windows, features)."""
    return describe(signals, 1e-3 * np.abs(signals.mean(-1)) + 1e-6, rate, True)[0]
