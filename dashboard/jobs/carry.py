"""Values that the browser brings back with its next request, so that the server need keep none."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import TypeAdapter

from dashboard.scenes.serialization import digest

T = TypeVar("T")


class Carry:
    """`received` came with this request, and `saved` goes out with its reply.

    Each value is stored with a digest of its `inputs`, and is dropped when those change.
    """

    def __init__(self, received: Mapping[str, Any] | None = None) -> None:
        self.received = received or {}
        self.saved: dict[str, object] = {}

    def load_state(self, name: str, kind: TypeAdapter[T], inputs: object) -> T | None:
        """The value saved under this name, if it is valid and its inputs are the same."""
        try:
            key, value = self.received[name]
            return kind.validate_python(value) if key == digest(inputs) else None
        except (KeyError, TypeError, ValueError):
            return None

    def save_state(self, name: str, value: object, inputs: object) -> None:
        self.saved[name] = digest(inputs), value
