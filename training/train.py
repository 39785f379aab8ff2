"""Train one network on a folder of scenes. Run again, it carries on where it stopped."""

import json
import multiprocessing
import os
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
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
_WARM_UP = 60
_COOLING_SHARE = 0.8
_SOURCE_WEIGHTS = {
    "quick": 1,
    "traced": 4,
    "screen": 0.7,
    "triangle": 1.2,
    "shop": 4,
    "ragged": 1,
}
_REMEMBERED = 4000  # examples, of about 0.4 MB each
_SAMPLES = 40
_SPOILT = 0.15  # the reader's loss for about one plain mistake

Named = tuple[str, list[Array]]  # a scene, and the parts of an example that was cut from it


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
    weights = torch.tensor([2, 1.5, 0.4, 0.2, 0.4, 0.6, 0.6]).view(1, -1, 1, 1)
    total = (torch.cat([wrong, astray], dim=1) * known * weights).sum(dim=(1, 2, 3)) / 33
    # One wrong cell spoils a reading, so a picture in which many are lost counts little more.
    return 2 * _SPOILT * (torch.sqrt(1 + total / _SPOILT) - 1)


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
    "reader": Course(Reader, reader_example, _reader_loss, batch=20, rate=4e-4, replays=10),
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


def _example(rng: Generator, course: Course, scene: Path) -> list[Array]:
    """Each part as a batch of one, and the picture with its channels first."""
    picture, *rest = course.example(rng, retouched(rng, Shot.load(scene), _PAINT_SHARE))
    return [part[None] for part in (picture.transpose(2, 0, 1), *rest)]


@cache
def _reader_front(folder: Path) -> Callable[[Array], Array]:
    rng, course, reader = np.random.default_rng(0), COURSES["reader"], Reader()
    reader.load_state_dict(start_of("reader"))
    scenes = _scenes(folder, course)
    drawn = rng.integers(len(scenes), size=_SAMPLES)
    return quick_front(reader, [_example(rng, course, scenes[n])[0] for n in drawn])


def _cut(name: str, step: int, scenes: list[Path]) -> list[Named]:
    """One step's new examples. This runs in a process of its own, beside the learning."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    rng = np.random.default_rng([1, step])
    examples = [(scene.stem, _example(rng, COURSES[name], scene)) for scene in scenes]
    if name == "reader":
        for _, parts in examples:
            parts[0] = _reader_front(scenes[0].parent)(parts[0])
    return examples


def _batches(examples: Iterable[Named]) -> Iterator[tuple[list[str], list[Tensor]]]:
    """Examples of one size go together."""
    by_size = defaultdict(list)
    for example in examples:
        by_size[example[1][0].shape].append(example)
    for alike in by_size.values():
        names, parts = zip(*alike, strict=True)
        joined = (torch.from_numpy(np.concatenate(part)) for part in zip(*parts, strict=True))
        picture, *rest = (part.float() for part in joined)
        yield list(names), [picture.contiguous(memory_format=torch.channels_last), *rest]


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
    torch.set_num_threads(max(1, (os.cpu_count() or 1) - 1))

    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as cutter:
        for start in range(done, steps, _ROUND):
            began, rng = time.monotonic(), np.random.default_rng(start)
            now, total = range(start, min(start + _ROUND, steps)), 0.0
            scenes = _scenes(folder, course)  # rendering may still be adding to them
            drawn = rng.choice(len(scenes), (len(now), course.batch), p=_chances(scenes, losses))
            batches = cutter.map(partial(_cut, name), now, ([scenes[n] for n in b] for b in drawn))
            for step, fresh in zip(now, batches, strict=True):
                replays = rng.choice(len(memory), min(course.replays, len(memory) // 20))
                latest = _learn(network, course, [*(memory[n] for n in replays), *fresh])
                if course.replays:
                    memory.extend(sorted(fresh, key=lambda one: latest[one[0]])[-course.replays :])
                warmth = (step - resumed_at + 1) / _WARM_UP
                optimiser.step(course.rate * min(1, warmth, (1 - step / steps) / _COOLING_SHARE))
                for scene, _ in fresh:
                    losses.pop(scene, None)
                    losses[scene] = latest[scene]
                    total += latest[scene] / drawn.size
            with atomic_write(checkpoint) as file:
                torch.save((network.state_dict(), now.stop, losses), file)
            speed = drawn.size / (time.monotonic() - began)
            click.echo(f"{name} {now.stop}/{steps}: loss {total:.4f}, {speed:.0f} scenes a second")


@click.command(help=__doc__)
@click.argument("folder", type=Path)
@click.argument("name", type=click.Choice(list(COURSES)))
@click.argument("steps", type=int)
def main(folder: Path, name: str, steps: int) -> None:
    train(folder, name, steps)


if __name__ == "__main__":
    main()
