"""One column of a table: its cells as text, what they have in common, and their numbers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

import numpy as np
import orjson

from core.arrays import Array
from core.points.cells import MARK, marks_that_read, mostly_numeric, quoted, to_number

BLOCK = 200
MOST_COUNTED = 1000

_ONES = str.maketrans("23456789", "11111111")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    index: int
    """Its place in the table."""
    row_numbers: Sequence[int]
    """The number that each row has in its file."""
    blocks: Sequence[str]
    """Each `BLOCK` cells as one string, parted by null characters, which no cell holds.

    So a large file takes little more memory than its text.
    """

    def __len__(self) -> int:
        return len(self.row_numbers)

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(block.split("\0") for block in self.blocks)

    def __getitem__(self, i: int) -> str:
        return self.blocks[i // BLOCK].split("\0")[i % BLOCK]

    def place(self, i: int) -> str:
        """The opening of a message about cell i."""
        return f"Row {self.row_numbers[i]} has {quoted(self[i])} in the column {quoted(self.name)}"

    def numbers(self, mark: str) -> Array:
        """The cells read with this decimal `mark`: NaN if missing, and infinity if no number."""
        return np.fromiter(chain.from_iterable(_numbers(b, mark) for b in self.blocks), float)

    @cached_property
    def sample(self) -> list[str]:
        """A few hundred of the cells that are not empty, from end to end."""
        blocks = self.blocks[:: len(self.blocks) // BLOCK + 1]
        filled = (filter(None, block.split("\0")) for block in blocks)
        return [cell for cells in filled for cell in islice(cells, BLOCK // len(blocks) + 1)]

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it holds mostly numbers."""
        return mostly_numeric(self.sample)

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each cell occurs. The count stops once over a thousand cells differ."""
        counts: Counter[str] = Counter()
        for block in self.blocks:
            if len(counts) <= MOST_COUNTED:
                counts.update(block.split("\0"))
        return counts

    @cached_property
    def shapes(self) -> dict[str, str]:
        """The ways in which it writes numbers, each with the decimal marks that read it.

        1.250 and 7.830 both have the shape 1.110.
        """
        shapes = {shape for block in self.blocks for shape in block.translate(_ONES).split("\0")}
        return {shape: marks_that_read(shape) for shape in shapes}

    @property
    def proved_marks(self) -> set[str]:
        """The decimal marks that a cell proves: "1,5" proves a comma, and "1,500" nothing."""
        return {*self.shapes.values()} & {".", ","}

    def continues_hundreds(self, mark: str) -> bool:
        """Whether this decimal `mark` brings values such as 1.010 near whole ones such as 920."""
        sizes = {cell: abs(to_number(cell, mark) or 0) for cell in self.counts}
        bare = [size for cell, size in sizes.items() if 0 < size < 1000 and not MARK.search(cell)]
        marked = [size for cell, size in sizes.items() if marks_that_read(cell) == ".,"]
        return bool(bare and marked) and min(marked) < 10 * max(bare)


def _numbers(block: str, mark: str) -> Sequence[float]:
    if re.fullmatch(rf"[-+0-9eE{mark}\0]+", block):
        with suppress(ValueError):  # plain numbers, which orjson reads five times as fast
            return list(orjson.loads("[" + block.replace(mark, ".").replace("\0", ",") + "]"))
    values = (to_number(cell, mark) for cell in block.split("\0"))
    return [np.inf if value is None else value for value in values]
