"""The cells of one column, packed so that a large file takes little more memory than its text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice

import numpy as np
import orjson

from core.arrays import Array
from core.points.cells import to_number

BLOCK = 200
SAMPLED = 200
MOST_COUNTED = 1000

_ONES = str.maketrans("23456789", "11111111")


class PackedColumn:
    """Each `BLOCK` cells are one string, parted by null characters, which no cell holds."""

    def __init__(self) -> None:
        self._blocks: list[str] = []

    def add_block(self, cells: Sequence[str]) -> None:
        """Appends `cells`, less the spaces around each. Only the last block may be short."""
        block = "\0".join(cells)
        has_spaces = block.split(maxsplit=1) != [block]
        self._blocks.append("\0".join(map(str.strip, cells)) if has_spaces else block)

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(block.split("\0") for block in self._blocks)

    def __getitem__(self, i: int) -> str:
        return self._blocks[i // BLOCK].split("\0")[i % BLOCK]

    def numbers(self, mark: str) -> Array:
        """The cells read with this decimal `mark`: NaN if missing, and infinity if no number."""
        values = chain.from_iterable(_numbers(block, mark) for block in self._blocks)
        return np.fromiter(values, float)

    @cached_property
    def sample(self) -> list[str]:
        """A few hundred of the cells that are not empty, from end to end."""
        blocks = self._blocks[:: len(self._blocks) // SAMPLED + 1]
        share = BLOCK // len(blocks) + 1
        filled = (filter(None, block.split("\0")) for block in blocks)
        return [cell for cells in filled for cell in islice(cells, share)]

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each cell occurs. The count stops once over a thousand cells differ."""
        counts: Counter[str] = Counter()
        for block in self._blocks:
            if len(counts) <= MOST_COUNTED:
                counts.update(block.split("\0"))
        return counts

    @cached_property
    def shapes(self) -> set[str]:
        """The ways in which the column writes its numbers: 1.250 and 7.830 are both 1.110."""
        return {shape for block in self._blocks for shape in block.translate(_ONES).split("\0")}


def _numbers(block: str, mark: str) -> Sequence[float]:
    if re.fullmatch(rf"[-+0-9eE{mark}\0]+", block):
        with suppress(ValueError):  # plain numbers, which orjson reads five times as fast
            return list(orjson.loads("[" + block.replace(mark, ".").replace("\0", ",") + "]"))
    values = (to_number(cell, mark) for cell in block.split("\0"))
    return [np.inf if value is None else value for value in values]
