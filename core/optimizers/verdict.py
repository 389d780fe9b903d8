"""How a run ended, and the sentence that says so."""

from enum import StrEnum
from typing import NamedTuple

TOLERANCE = 1e-6


class Outcome(StrEnum):
    CONVERGED = "converged"
    SADDLE = "saddle"
    MAXIMUM = "maximum"
    FLAT = "flat"
    STALLED = "stalled"
    DIVERGED = "diverged"
    REACHED_TARGET = "reached_target"
    OUT_OF_STEPS = "out_of_steps"
    OUT_OF_TIME = "out_of_time"


class Verdict(NamedTuple):
    outcome: Outcome
    cause: str
    """A clause that says why. For a run that converged, the kind of minimum."""

    def sentence(self, steps: int) -> str:
        """Return the verdict in words, for a run that took so many `steps`."""
        if self.outcome is not Outcome.CONVERGED:
            return f"{self.outcome.replace('_', ' ').capitalize()}: {self.cause}."
        if not steps:
            return f"Converged at the start, already at {self.cause}."
        return f"Converged in {steps} step{'s' * (steps > 1)}, to {self.cause}."
