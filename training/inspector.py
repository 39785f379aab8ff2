"""The third network: the first blocks of DINOv2, taught to tell a piece from paint."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.networks import centred
from vision.board import closeup

_WIDTH, _HEADS, _BLOCKS = 384, 6, 6
_SHARPNESS = (_WIDTH // _HEADS) ** -0.5
_FROZEN_BLOCKS = 1
_LOOKS_AFTER = 3  # blocks: later ones know what a cell holds, and forget how it looks
_PATCHES = closeup.PATCHES_A_SIDE**2
_HIDDEN = 1024  # units in a block: those of DINOv2's 1536 that count most on boards


class _Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norm1, self.norm2 = (nn.LayerNorm(_WIDTH, 1e-6) for _ in range(2))
        self.query, self.key, self.value, self.dense = (nn.Linear(_WIDTH, _WIDTH) for _ in range(4))
        self.fc1, self.fc2 = nn.Linear(_WIDTH, _HIDDEN), nn.Linear(_HIDDEN, _WIDTH)
        self.layer_scale1, self.layer_scale2 = (nn.Parameter(torch.ones(_WIDTH)) for _ in range(2))

    def forward(self, x: Tensor) -> Tensor:
        batch, count, _ = map(int, x.shape)
        normal = self.norm1(x)
        query, key, value = (
            f(normal).view(batch, count, _HEADS, -1).transpose(1, 2)
            for f in (self.query, self.key, self.value)
        )
        gathered = functional.scaled_dot_product_attention(query, key, value, scale=_SHARPNESS)
        x = x + self.dense(gathered.transpose(1, 2).reshape(batch, count, -1)) * self.layer_scale1
        change: Tensor = self.fc2(functional.gelu(self.fc1(self.norm2(x))))
        return x + change * self.layer_scale2


class Inspector(nn.Module):
    """From a strip of close-ups and their places, to each one's logit of a piece, and its looks."""

    def __init__(self) -> None:
        super().__init__()
        self.patches = nn.Conv2d(3, _WIDTH, closeup.PATCH, closeup.PATCH)
        self.summary = nn.Parameter(torch.zeros(1, 1, _WIDTH))
        self.places = nn.Parameter(torch.zeros(closeup.WAVES**2, _WIDTH))  # DINOv2's, as waves
        self.blocks = nn.ModuleList(_Block() for _ in range(_BLOCKS))
        self.requires_grad_(False)
        self.blocks[_FROZEN_BLOCKS:].requires_grad_(True)

        self.place_in_cell = nn.Parameter(torch.zeros(_PATCHES, _WIDTH))
        self.norm = nn.LayerNorm(_WIDTH)
        self.head = nn.Linear(_PATCHES * _WIDTH, 1)

    def forward(self, pixels: Tensor, places: Tensor) -> tuple[Tensor, Tensor]:
        batch, cells = len(pixels), int(pixels.shape[2]) // closeup.PIXELS_PER_CELL
        x = self.patches(centred(pixels)).flatten(2).transpose(1, 2) + places @ self.places
        x = torch.cat([x, torch.cat([self.summary] * batch)], dim=1)
        for number, block in enumerate(self.blocks):
            if number == _FROZEN_BLOCKS:
                x = x + torch.cat([*[self.place_in_cell] * cells, torch.zeros(1, _WIDTH)])
            if number == _LOOKS_AFTER:
                early = x
            x = block(x)
        late = self.norm(x)[:, :-1]
        logits = self.head(late.reshape(batch, cells, -1))
        return logits, torch.cat([early[:, :-1], late], dim=2)
