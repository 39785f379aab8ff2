"""The shapes that a board with no name may have. Most that people invent are symmetric."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.solitaire.rules.board import MAX_CELLS
from vision.board.plane import lattice_mirror, lattice_steps, lattice_turns
from vision.board.window import lattice
from vision.image.arrays import Array

_HOPELESS = 15  # logits that a symmetry may cost


def joined(evidence: Array, triangular: bool) -> Array:
    """A mask of the weightiest group of neighbouring points that seem to be cells."""
    likely = {(x, y): float(evidence[y, x]) for y, x in np.argwhere(evidence > 0).tolist()}
    steps, left, groups = lattice_steps(triangular).tolist(), set(likely), []
    while left:
        group = [left.pop()]
        for x, y in group:
            found = left.intersection((x + dx, y + dy) for dx, dy in steps)
            left -= found
            group.extend(found)
        groups.append(sorted(group, key=lambda point: -likely[point])[:MAX_CELLS])
    mask = np.zeros(evidence.shape, bool)
    for x, y in max(groups, key=lambda group: sum(map(likely.__getitem__, group)), default=[]):
        mask[y, x] = True
    return mask


def with_neighbours(mask: Array, triangular: bool) -> Array:
    padded, (rows, columns) = np.pad(mask, 1), mask.shape
    moved = (padded[y : y + rows, x : x + columns] for x, y in lattice_steps(triangular) + 1)
    return np.asarray(np.any([mask, *moved], axis=0))


class Variant(NamedTuple):
    """The likeliest shape with one symmetry, or with none."""

    mask: Array
    is_symmetric: bool
    spread: float  # the logarithm of how much likelier all such shapes are, than this one alone


def variants(plain: Array, evidence: Array, triangular: bool, seen: Array) -> Iterator[Variant]:
    """Those near the `plain` shape, which is what the evidence gives with no prior."""
    points = lattice(len(evidence))
    if not plain.any():
        return
    middle = points[plain].mean(axis=0)
    for number, turn in enumerate(_self_undoing(triangular)):
        twins = points @ turn.T + (middle - turn @ middle).round().astype(int)
        x, y = twins.clip(0, len(evidence) - 1).transpose(2, 0, 1)
        has_twin = (points[y, x] == twins).all(axis=2) & (twins[y, x] == points).all(axis=2)
        count = np.where((twins == points).all(axis=2), 1, 2)
        of_pair = np.where(has_twin, (evidence + evidence[y, x]) * count / 2, -_HOPELESS)
        if evidence[plain & (of_pair < 0)].sum() < _HOPELESS:
            best = joined(of_pair, triangular)
            in_question = with_neighbours(best, triangular) & (seen | seen[y, x])
            spread = (np.logaddexp(0, -abs(of_pair)) / count)[in_question].sum()
            yield Variant(best, number > 0, float(spread))


@cache
def _self_undoing(triangular: bool) -> list[Array]:
    """No change, the half turn and the mirrors. Hardly a symmetric shape has none of the last."""
    turns = lattice_turns(triangular)
    return [turns[0], -turns[0], *(turn @ lattice_mirror(triangular) for turn in turns)]
