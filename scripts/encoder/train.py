"""Trains the encoder on the windows that windows.ts has prepared. train-pretrained.ts runs it.

    python scripts/encoder/train.py FOLDER STEPS

It writes FOLDER/encoder.json: the weights as bytes, and a few windows with PyTorch's outputs.
"""

import base64
import json
import re
import sys
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from torch import nn

CHANNELS = [12, 32, 48, 64, 96, 96]
WIDTH = 5
POOLED_EARLY = 2
HIDDEN = 160
HALF = 40
PAIRS_PER_BATCH = 128
SHARPNESS = 12
# Subtracted from a rival's logit when it is only simulated and the window real, or the reverse, so
# that there is little to gain from telling the two apart.
OTHER_DOMAIN = 2.5
ATTRIBUTE_NOISE = 0.04
# Upright is learned from the first. The second are too like it to be counted against it.
WALKING = r"walking( slowly| fast|( uphill)? on treadmill)?"
NEARLY_WALKING = r"stair|moving around|kicking|staggering|stepper|cross trainer|between sets"


class Encoder(nn.Module):
    """The twin of src/features/encoder/encoder.ts."""

    def __init__(self):
        super().__init__()
        self.convolutions = nn.ModuleList(
            nn.Linear(WIDTH * inputs, outputs) for inputs, outputs in zip(CHANNELS, CHANNELS[1:])
        )
        self.hidden = nn.Linear(2 * (CHANNELS[POOLED_EARLY + 1] + CHANNELS[-1]), HIDDEN)
        self.output = nn.Linear(HIDDEN, 2 * HALF)
        self.walking = nn.Linear(2 * HALF, 1)
        for layer in [*self.convolutions, self.hidden]:
            nn.init.kaiming_normal_(layer.weight)

    def forward(self, windows):
        """From (window, time, channel) to (window, half, value)."""
        maps = [windows[:, None].permute(0, 3, 1, 2)]
        for index, layer in enumerate(self.convolutions):
            kernel = layer.weight.view(layer.out_features, 1, WIDTH, -1).permute(0, 3, 1, 2)
            stride = (1, 2 if index else 1)
            maps.append(F.conv2d(maps[-1], kernel, layer.bias, stride, (0, WIDTH // 2)).relu_())
        pooled = [
            pool(each, (1, each.shape[3])).flatten(1)
            for each in (maps[POOLED_EARLY + 1], maps[-1])
            for pool in (F.avg_pool2d, F.max_pool2d)
        ]
        hidden = self.hidden(F.dropout(torch.cat(pooled, 1), 0.1, self.training)).relu()
        return F.normalize(self.output(hidden).view(-1, 2, HALF), dim=2)


class Objectives(nn.Module):
    """What the two halves of the output are trained for. None of this is shipped."""

    def __init__(self, classes):
        super().__init__()
        keys = [(it["placement"], tuple(it["meaning"])) for it in classes]
        names = list(dict.fromkeys(keys))
        sources = list(dict.fromkeys(it["source"] for it in classes))
        self.name_of = torch.tensor([names.index(key) for key in keys])
        self.meanings = torch.tensor([meaning for _, meaning in names])
        self.on_wrist = torch.tensor([placement == "wrist" for placement, _ in names])
        source = torch.tensor([sources.index(it["source"]) for it in classes])
        self.other_source = source[:, None] != source

        simulated = torch.tensor([it["simulated"] for it in classes]).long()
        has_domain = torch.zeros(2, len(names))
        has_domain[simulated, self.name_of] = 1
        elsewhere = self.on_wrist[self.name_of, None] != self.on_wrist
        self.handicap = OTHER_DOMAIN * (1 - has_domain[simulated]) + 1e4 * elsewhere

        self.walks = torch.tensor([bool(re.fullmatch(WALKING, it["activity"])) for it in classes])
        self.is_clear = torch.tensor([not re.search(NEARLY_WALKING, it["activity"]) for it in classes])

        size = self.meanings.shape[1]
        self.namer = nn.Sequential(nn.Linear(size, 192), nn.GELU(), nn.Linear(192, 2 * HALF))
        self.rater = nn.Linear(HALF, size)
        self.centers = nn.Parameter(0.1 * torch.randn(len(classes), HALF))

    def embed_names(self, meanings, on_wrist):
        both = self.namer(4 * (meanings - 0.35)).view(-1, 2, HALF)
        return F.normalize(torch.where(on_wrist[:, None], both[:, 0], both[:, 1]), dim=1)

    def forward(self, output, walking, lacks_upright, classes):
        meaning, manner = output.unbind(1)
        name = self.name_of[classes]
        noisy = self.meanings + ATTRIBUTE_NOISE * torch.randn_like(self.meanings)
        by_name = SHARPNESS * meaning @ self.embed_names(noisy, self.on_wrist).T
        by_class = SHARPNESS * manner @ F.normalize(self.centers, dim=1).T
        by_take = (SHARPNESS * manner @ manner.T).fill_diagonal_(-1e4)
        return torch.stack(
            [
                F.cross_entropy(by_name - self.handicap[classes], name),
                F.mse_loss(self.rater(meaning), 4 * (self.meanings[name] - 0.35)),
                0.4 * F.cross_entropy(by_class - 1e4 * self.other_source[classes], classes),
                0.4 * F.cross_entropy(by_take, torch.arange(len(manner)) ^ 1),
                4 * F.binary_cross_entropy_with_logits(
                    walking, self.walks[classes].float(), self.is_clear[classes] * lacks_upright
                ),
            ]
        )


def train(folder, steps):
    index = json.loads((folder / "index.json").read_text())
    sets = []
    for size, classes in index["pairs"].items():
        windows = np.memmap(folder / f"windows-{size}.bin", np.int8, "r")
        pairs = windows.reshape(-1, 2, int(size), CHANNELS[0])
        sets.append((pairs, np.array(classes)))
    shares = np.array([len(classes) for _, classes in sets])

    encoder = Encoder()
    objectives = Objectives(index["classes"])
    matrices = [layer.weight for layer in [*encoder.convolutions, encoder.hidden]]
    everything = [*encoder.parameters(), *objectives.parameters()]
    others = [it for it in everything if all(it is not matrix for matrix in matrices)]
    optimizers = [
        torch.optim.Muon(matrices, 4e-3, weight_decay=0.1, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, 3e-3, weight_decay=0.05, fused=True),
    ]
    pace = lambda step: min((step + 1) / 100, 1, 1.5 * (1 - step / steps))
    schedules = [torch.optim.lr_scheduler.LambdaLR(it, pace) for it in optimizers]

    random = np.random.default_rng(0)
    recent = 0
    for step in range(steps):
        pairs, classes = sets[random.choice(len(sets), p=shares / shares.sum())]
        drawn = random.choice(len(classes), PAIRS_PER_BATCH)
        windows = torch.from_numpy(pairs[drawn]).flatten(0, 1).float() * index["step"]
        output = encoder(windows)
        walking = encoder.walking(SHARPNESS * output.flatten(1))[:, 0]
        labels = torch.from_numpy(classes[drawn]).repeat_interleave(2)
        losses = objectives(output, walking, 1 - windows[:, 0, -1], labels)
        losses.sum().backward()
        for optimizer, schedule in zip(optimizers, schedules):
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
        recent += losses.detach() / 500
        if step % 500 == 499:
            print(f"step {step + 1}: losses {recent.numpy().round(3)}", flush=True)
            recent = 0
    return encoder.eval()


def quantize(layer):
    """Rounds a layer's weights, in place, to bytes with a scale for each output."""
    scales = layer.weight.abs().amax(1, keepdim=True) / 127
    weights = (layer.weight / scales).round()
    layer.weight.copy_(weights * scales)
    return {
        "weights": base64.b64encode(weights.to(torch.int8).numpy().tobytes()).decode(),
        "scales": [float(str(it)) for it in scales.flatten().numpy()],
        "biases": [float(str(it)) for it in layer.bias.detach().numpy()],
    }


@torch.no_grad()
def export(encoder, folder):
    encoder.walking.weight *= SHARPNESS
    layers = [*encoder.convolutions, encoder.hidden, encoder.output, encoder.walking]
    weights = [quantize(layer) for layer in layers]
    probes = json.loads((folder / "probes.json").read_text())
    outputs = [encoder(torch.tensor(it).view(1, -1, CHANNELS[0])).flatten().tolist() for it in probes]
    (folder / "encoder.json").write_text(json.dumps({"weights": weights, "outputs": outputs}))


if __name__ == "__main__":
    torch.manual_seed(0)
    torch.set_num_threads(1)
    export(train(Path(sys.argv[1]), int(sys.argv[2])), Path(sys.argv[1]))
