"""The two convolutional networks. Both take BGR from 0 to 255, as (batch, 3, height, width)."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.board import window

_IMAGENET_MEAN, _IMAGENET_SPREAD = (103.5, 116.3, 123.7), 57.6


def centred(pixels: Tensor) -> Tensor:
    return (pixels - torch.tensor(_IMAGENET_MEAN).view(1, 3, 1, 1)) * (1 / _IMAGENET_SPREAD)


def _unit(before: int, after: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, size, stride, size // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class _Block(nn.Module):
    """A residual block."""

    def __init__(self, width: int, second_size: int = 3) -> None:
        super().__init__()
        self.conv1, self.bn1, _ = _unit(width, width)
        self.conv2, self.bn2, _ = _unit(width, width, size=second_size)

    def forward(self, x: Tensor) -> Tensor:
        return torch.relu_(self.bn2(self.conv2(self.bn1(self.conv1(x)).relu_())) + x)


class _FrozenBlock(nn.Module):
    """One of ResNet's, with its norms folded into its convolutions."""

    def __init__(self, before: int, after: int, stride: int = 1) -> None:
        super().__init__()
        self.conv1 = nn.Conv2d(before, after, 3, stride, 1)
        self.conv2 = nn.Conv2d(after, after, 3, 1, 1)
        self.downsample = nn.Conv2d(before, after, 1, stride) if stride > 1 else nn.Identity()

    def forward(self, x: Tensor) -> Tensor:
        return functional.relu(self.conv2(functional.relu(self.conv1(x))) + self.downsample(x))


class _Front(nn.Module):
    """ResNet-18's first layers, which stay frozen: they know photographs, which no render shows."""

    def __init__(self) -> None:
        super().__init__()
        self.conv1 = nn.Conv2d(3, 64, 7, 2, 3)
        self.layer1 = nn.Sequential(_FrozenBlock(64, 64), _FrozenBlock(64, 64))
        self.layer2 = nn.Sequential(_FrozenBlock(64, 128, 2), _FrozenBlock(128, 128))
        self.requires_grad_(False)

    def forward(self, x: Tensor) -> Tensor:
        x = functional.max_pool2d(functional.relu(self.conv1(x)), 3, 2, 1)
        features: Tensor = self.layer2(self.layer1(x))
        return features


class Finder(nn.Module):
    """The logit of a cell's centre at every fourth pixel. Sides are multiples of 32."""

    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList(
            [
                nn.Sequential(_unit(3, 16, 2), _unit(16, 32, 2), _unit(32, 32)),
                nn.Sequential(_unit(32, 48, 2), _Block(48)),
                nn.Sequential(_unit(48, 64, 2), _Block(64)),
                nn.Sequential(_unit(64, 80, 2), _Block(80)),
            ]
        )
        self.narrow = nn.ModuleList(_unit(a, b, size=1) for a, b in ((80, 64), (64, 48), (48, 32)))
        self.up = nn.ModuleList([_Block(64), _Block(48), _unit(32, 16)])
        self.head = nn.Conv2d(16, 1, 3, padding=1)
        self.head.bias = nn.Parameter(torch.tensor([-3.5]))

    def forward(self, pixels: Tensor) -> Tensor:
        levels = [centred(pixels)]
        for stage in self.down:
            levels.append(stage(levels[-1]))
        x = levels.pop()
        for narrow, stage in zip(self.narrow, self.up, strict=True):
            x = stage(functional.interpolate(narrow(x), scale_factor=2.0) + levels.pop())
        heat: Tensor = self.head(x)
        return heat


class _Reshape(torch.autograd.Function):
    """ONNX's own reshape, in which 0 keeps a side. OpenCV 4 cannot work a shape out as it runs."""

    @staticmethod
    def forward(_: Any, x: Tensor, shape: tuple[int, ...]) -> Tensor:
        return x.reshape([side or x.shape[axis] for axis, side in enumerate(shape)])

    @staticmethod
    def symbolic(graph: Any, x: Any, shape: tuple[int, ...]) -> Any:
        return graph.op("Reshape", x, graph.op("Constant", value_t=torch.tensor(shape)))


class _Comparison(nn.Module):
    """Attention: each lattice point looks at all the others on the same board."""

    def __init__(self, width: int, heads: int = 4) -> None:
        super().__init__()
        self.heads, self.depth = heads, width // heads
        self.norm = nn.BatchNorm2d(width)
        self.query, self.key, self.value, self.out = (nn.Conv2d(width, width, 1) for _ in range(4))

    def forward(self, x: Tensor) -> Tensor:
        normal = self.norm(x)
        gather = self._for_export if torch.onnx.is_in_onnx_export() else self._fused
        change: Tensor = self.out(gather(self.query(normal), self.key(normal), self.value(normal)))
        return x + change

    def _fused(self, *parts: Tensor) -> Tensor:
        batch, _, rows, columns = parts[0].shape
        by_head = (
            part.permute(0, 2, 3, 1).reshape(batch, -1, self.heads, self.depth).transpose(1, 2)
            for part in parts
        )
        gathered = functional.scaled_dot_product_attention(*by_head)
        return gathered.transpose(1, 2).reshape(batch, rows, columns, -1).permute(0, 3, 1, 2)

    def _for_export(self, query: Tensor, *parts: Tensor) -> Tensor:
        """The same sums for one window, in steps that OpenCV can run at any size."""
        query = _Reshape.apply(query * self.depth**-0.5, (self.heads, self.depth, 0, -1))
        key, value = (_Reshape.apply(part, (self.heads, 1, self.depth, -1)) for part in parts)
        weights = torch.softmax(query.permute(0, 2, 3, 1) @ key, dim=3)
        gathered = (weights @ value.transpose(2, 3)).permute(0, 3, 1, 2)
        merged: Tensor = _Reshape.apply(gathered, (1, self.heads * self.depth, 0, -1))
        return merged


class Reader(nn.Module):
    """From the picture of a window of any size, to the channels of `vision.board.window`."""

    def __init__(self) -> None:
        super().__init__()
        self.front = _Front()
        self.cells = nn.Sequential(_unit(128, 128, 2), _Block(128), _unit(128, 128, 2))
        self.board = nn.Sequential(
            _Block(128, second_size=1),
            *(layer for _ in range(4) for layer in (_Comparison(128), _Block(128, second_size=1))),
        )
        self.head = nn.Conv2d(128, window.CHANNELS, 1)

    def learnt_part(self, features: Tensor) -> Tensor:
        points: Tensor = self.head(self.board(self.cells(features)))
        return points

    def forward(self, pixels: Tensor) -> Tensor:
        return self.learnt_part(self.front(centred(pixels)))
