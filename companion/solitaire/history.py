"""Everything that happened in a game, as a tree that only grows."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Self

from engine.errors import PegsightError
from engine.solitaire.board import Board, Jump, Pieces, permuted
from engine.solitaire.position import Position

NodeId = int  # an index into History.nodes; a parent comes before its children

ROOT: NodeId = 0
MAX_NODES = 2000


class Step(StrEnum):
    """How a position came from the one before."""

    START = "start"
    JUMP = "jump"
    GAP = "gap"  # by moves that were not seen
    EDIT = "edit"  # by no legal play


class Source(StrEnum):
    TAP = "tap"
    PHOTO = "photo"
    CAMERA = "camera"
    SOLUTION = "solution"  # stepped through
    TEXT = "text"  # came with a game's text or link


@dataclass(frozen=True)
class Node:
    parent: NodeId | None
    pieces: Pieces
    step: Step
    source: Source
    jump: Jump | None = None
    guessed: bool = False  # the jump was made, but perhaps not in this order
    helped: bool = False  # the player had seen a solution

    @property
    def is_unseen(self) -> bool:
        return self.guessed or self.step is Step.GAP


@dataclass(frozen=True)
class History:
    board: Board
    nodes: tuple[Node, ...]

    @classmethod
    def beginning_at(cls, start: Position, source: Source) -> Self:
        return cls(start.board, (Node(None, start.pieces, Step.START, source),))

    @cached_property
    def children(self) -> tuple[list[NodeId], ...]:
        """Of each node, the oldest first."""
        children: tuple[list[NodeId], ...] = tuple([] for _ in self.nodes)
        for child, node in enumerate(self.nodes):
            if node.parent is not None:
                children[node.parent].append(child)
        return children

    @cached_property
    def latest_showing(self) -> dict[Pieces, NodeId]:
        return {node.pieces: index for index, node in enumerate(self.nodes)}

    @property
    def leaves(self) -> list[NodeId]:
        return [node for node, children in enumerate(self.children) if not children]

    def path_to(self, node: NodeId) -> tuple[NodeId, ...]:
        path = [node]
        while (parent := self.nodes[path[-1]].parent) is not None:
            path.append(parent)
        return tuple(reversed(path))

    def leaf_below(self, node: NodeId) -> NodeId:
        """The end of the line that was begun last from here."""
        while children := self.children[node]:
            node = children[-1]
        return node

    def with_node(self, new: Node) -> tuple[Self, NodeId]:
        """A step that was made before is used again, and keeps whatever was seen of it."""
        same = new.parent, new.pieces, new.step
        for index, old in enumerate(self.nodes):
            if old.parent == new.parent and (old.parent, old.pieces, old.step) == same:
                source = old.source if new.source is Source.SOLUTION else new.source
                again = replace(new, source=source, guessed=old.guessed and new.guessed)
                return self._holding(*self.nodes[:index], again, *self.nodes[index + 1 :]), index
        if len(self.nodes) >= MAX_NODES:
            raise PegsightError(
                "history_full",
                f"This game has {MAX_NODES:,} steps, and can hold no more. Start a new one.",
            )
        return self._holding(*self.nodes, new), len(self.nodes)

    def without_last(self) -> Self:
        """Only for an edit that is still being made."""
        return self._holding(*self.nodes[:-1])

    def turned(self, turns: int) -> Self:
        board = self.board
        rotation = board.rotations[turns % len(board.rotations)]
        return self._holding(
            *(
                replace(
                    node,
                    pieces=permuted(node.pieces, rotation),
                    jump=node.jump and turned_jump(board, node.jump, turns),
                )
                for node in self.nodes
            )
        )

    def _holding(self, *nodes: Node) -> Self:
        return type(self)(self.board, nodes)


def turned_jump(board: Board, jump: Jump, turns: int) -> Jump:
    rotation = board.rotations[turns % len(board.rotations)]
    return board.jump_between[rotation[jump.start], rotation[jump.end]]
