"""What the reader raises where a file has more than one reading."""

from collections.abc import Mapping

from core.errors import InputError


class Question(InputError):
    """A choice that only the user can make.

    `argument` is the argument of `read_points` that settles it, and `readings` says what each of
    its values would give. `text` states the doubt without naming the argument.
    """

    def __init__(self, text: str, argument: str, readings: Mapping[str, str]) -> None:
        super().__init__(text, argument, readings)
        self.text = text
        self.argument = argument
        self.readings = readings

    def __str__(self) -> str:
        return self.with_advice(f"{self.argument}=")

    def with_advice(self, prefix: str) -> str:
        """The doubt, and then each value behind `prefix` with the reading that it gives."""
        ways = (f'{prefix}"{value}" for {reading}' for value, reading in self.readings.items())
        return f"{self.text} Pass {', or '.join(ways)}."
