"""Train one network on a folder of scenes. Run again, it carries on where it stopped."""

import json
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import click
import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from basics.files import atomic_write
from training.examples import Example, finder_example, inspector_example, reader_example
from training.inspector import Inspector
from training.networks import Finder, Reader
from training.optimiser import HAS_BFLOAT16, Optimiser
from training.quick_front import quick_front
from training.retouch import retouched
from training.shots import Shot
from training.weights import start_of
from vision.board import window
from vision.image.arrays import Array

_ROUND = 50  # steps between checkpoints
_WARM_UP = 40
_COOLING_SHARE = 0.8
_SOURCE_WEIGHTS = {
    "quick": 1,
    "traced": 4,
    "screen": 0.7,
    "triangle": 1.2,
    "shop": 4,
    "ragged": 0.7,
}
_REMEMBERED = 4000  # examples, of about 0.4 MB each
_SAMPLES = 40

Named = tuple[str, list[Tensor]]  # a scene, and the parts of an example that was cut from it


def _finder_loss(heat: Tensor, truth: Tensor) -> Tensor:
    errors = functional.binary_cross_entropy_with_logits(heat.float(), truth, reduction="none")
    floor = functional.binary_cross_entropy(truth, truth, reduction="none")
    return ((errors - floor) * (1 + 2 * truth)).mean(dim=(1, 2, 3)) * 10


def _rarity(truth: Tensor) -> Tensor:
    """More weight for a board's rarer kind of cell, so that a lone piece is judged on its looks."""
    occupied = truth[:, window.OCCUPIED]
    share = occupied.nanmean(dim=(1, 2), keepdim=True)
    weights = torch.ones_like(truth)
    alike = torch.where(occupied == 1, share, 1 - share)
    weights[:, window.OCCUPIED] = (2 * alike).rsqrt().clamp(max=3).nan_to_num(1)
    return weights


def _reader_loss(points: Tensor, truth: Tensor) -> Tensor:
    said, known, wanted = points.float(), ~truth.isnan(), truth.nan_to_num()
    logits, offsets = slice(window.OFFSET.start), window.OFFSET
    wrong = functional.binary_cross_entropy_with_logits(
        said[:, logits], wanted[:, logits], reduction="none"
    )
    wrong = wrong * _rarity(truth[:, logits])
    astray = functional.smooth_l1_loss(
        said[:, offsets], wanted[:, offsets], reduction="none", beta=0.05
    )
    weights = torch.tensor([1.6, 1.5, 0.4, 0.2, 0.6, 0.6]).view(1, -1, 1, 1)
    return (torch.cat([wrong, astray], dim=1) * known * weights).sum(dim=(1, 2, 3)) / 33


def _inspector_loss(outputs: tuple[Tensor, Tensor], truth: Tensor) -> Tensor:
    wrong = functional.binary_cross_entropy_with_logits(
        outputs[0][..., 0].float(), truth.nan_to_num(), reduction="none"
    )
    return (wrong * ~truth.isnan()).mean(dim=1)


@dataclass(frozen=True)
class Course:
    network: Callable[[], nn.Module]
    example: Callable[[Generator, Shot], Example]
    loss: Callable[..., Tensor]  # one value for each example
    batch: int
    rate: float
    finds_cells: bool = True  # which is all that decoys and ragged shapes teach
    replays: int = 0  # earlier, harder examples in each step, where the frozen part is costly


COURSES = {
    "finder": Course(Finder, finder_example, _finder_loss, batch=16, rate=3e-4),
    "reader": Course(Reader, reader_example, _reader_loss, batch=12, rate=3e-4, replays=8),
    "inspector": Course(
        Inspector, inspector_example, _inspector_loss, batch=10, rate=4e-5, finds_cells=False
    ),
}
# Paint is far rarer in life than among the scenes, and a network that expects it overlooks a piece
# in the board's own colour. So few boards get a fresh coat.
_PAINT_SHARE = 0.15


def _chances(scenes: list[Path], losses: dict[str, float]) -> Array:
    """Path-traced scenes come up more often, and so do those that went badly last time."""
    usual = float(np.mean(list(losses.values())[-2000:])) if losses else 1
    trouble = np.array([losses.get(scene.stem, usual * 1.5) for scene in scenes]) / usual
    weights = np.clip(trouble, 0.4, 2) * [_SOURCE_WEIGHTS[s.stem.split("-")[0]] for s in scenes]
    return np.asarray(weights / weights.sum())


@cache
def _is_usual(scene: Path) -> bool:
    return not scene.stem.startswith("ragged") and bool(json.loads(scene.read_text())["board"])


def _scenes(folder: Path, course: Course) -> list[Path]:
    return [one for one in sorted(folder.glob("*.json")) if course.finds_cells or _is_usual(one)]


def _example(rng: Generator, course: Course, scene: Path) -> list[Tensor]:
    picture, *rest = course.example(rng, retouched(rng, Shot.load(scene), _PAINT_SHARE))
    pixels = torch.from_numpy(picture)[None].permute(0, 3, 1, 2).float()
    return [pixels, *(torch.from_numpy(part)[None] for part in rest)]


def _batches(examples: Iterable[Named]) -> Iterator[tuple[list[str], list[Tensor]]]:
    """Examples of one size go together."""
    by_size = defaultdict(list)
    for example in examples:
        by_size[example[1][0].shape].append(example)
    for alike in by_size.values():
        names, parts = zip(*alike, strict=True)
        yield list(names), [torch.cat(part).float() for part in zip(*parts, strict=True)]


def _samples(folder: Path, course: Course) -> list[Tensor]:
    rng, scenes = np.random.default_rng(0), _scenes(folder, course)
    return [_example(rng, course, scenes[n])[0] for n in rng.integers(len(scenes), size=_SAMPLES)]


def _learn(network: nn.Module, course: Course, examples: list[Named]) -> dict[str, float]:
    """Set the gradients; gives each example's loss."""
    forward = network.learnt_part if isinstance(network, Reader) else network
    network.zero_grad()
    losses = dict[str, float]()
    for names, (*inputs, truth) in _batches(examples):
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
            outputs = forward(*inputs)
        loss = course.loss(outputs, truth)
        torch.autograd.backward(loss.sum() / len(examples))
        losses |= zip(names, loss.tolist(), strict=True)
    nn.utils.clip_grad_norm_(network.parameters(), 2)
    return losses


def train(folder: Path, name: str, steps: int) -> None:
    course, checkpoint = COURSES[name], folder / f"{name}.pt"
    weights, done, losses = (
        torch.load(checkpoint) if checkpoint.exists() else (start_of(name), 0, dict[str, float]())
    )
    network = course.network()
    network.load_state_dict(weights)
    # The reader's windows of one size show much the same boards, which would mislead its norms.
    network = network.to(memory_format=torch.channels_last).train(name != "reader")
    optimiser, resumed_at, memory = Optimiser(network), done, deque[Named](maxlen=_REMEMBERED)
    front = quick_front(network, _samples(folder, course)) if isinstance(network, Reader) else None

    for start in range(done, steps, _ROUND):
        began, rng, end = (
            time.process_time(),
            np.random.default_rng(start),
            min(start + _ROUND, steps),
        )
        scenes = _scenes(folder, course)  # rendering may still be adding to them
        drawn = rng.choice(len(scenes), (end - start, course.batch), p=_chances(scenes, losses))
        total = 0.0
        for step, batch in enumerate(drawn, start):
            fresh = [(scenes[n].stem, _example(rng, course, scenes[n])) for n in batch]
            if front:
                for _, parts in fresh:
                    parts[0] = front(parts[0])
            replays = min(course.replays, len(memory) // 20)
            replayed = [memory[n] for n in rng.choice(len(memory), replays)]
            latest = _learn(network, course, [*replayed, *fresh])
            if course.replays:
                memory.extend(sorted(fresh, key=lambda one: latest[one[0]])[len(fresh) // 2 :])
            warmth = (step - resumed_at + 1) / _WARM_UP
            optimiser.step(course.rate * min(1, warmth, (1 - step / steps) / _COOLING_SHARE))
            for scene, _ in fresh:
                losses.pop(scene, None)
                losses[scene] = latest[scene]
                total += latest[scene] / drawn.size
        with atomic_write(checkpoint) as file:
            torch.save((network.state_dict(), end, losses), file)
        speed = drawn.size / (time.process_time() - began)
        click.echo(f"{name} {end}/{steps}: loss {total:.4f}, {speed:.0f} examples a second")


@click.command(help=__doc__)
@click.argument("folder", type=Path)
@click.argument("name", type=click.Choice(list(COURSES)))
@click.argument("steps", type=int)
def main(folder: Path, name: str, steps: int) -> None:
    cv2.setNumThreads(1)
    train(folder, name, steps)


if __name__ == "__main__":
    main()
