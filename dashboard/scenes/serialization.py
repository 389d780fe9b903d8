"""JSON for the browser, and short keys that name a value by its content."""

from hashlib import blake2b
from typing import Any

import numpy as np
import orjson
from dash.development.base_component import Component
from pydantic import BaseModel

from core import InputError

_KINDS: dict[type, tuple[dict[str, object], frozenset[str], tuple[str, ...]]] = {}
"""For each class of component: its JSON without props, their names, and prefixes like "data-"."""


def encode(value: object) -> bytes:
    """NaN and infinity become null, which a painter takes as a gap."""
    return orjson.dumps(value, default=_plain, option=orjson.OPT_SERIALIZE_NUMPY)


def decode(data: bytes, what: str) -> Any:
    try:
        return orjson.loads(data)
    except orjson.JSONDecodeError as error:
        near = error.doc[max(error.pos - 20, 0) : error.pos + 10]
        raise InputError(f"This {what} is not valid JSON near “{near}”.") from None


def digest(value: object) -> str:
    """The same for equal values on every worker, unlike `hash`."""
    return blake2b(value if isinstance(value, bytes) else encode(value), digest_size=8).hexdigest()


def _plain(value: object) -> object:
    match value:
        case Component():
            return component_json(value)
        case np.ndarray():
            return value.tolist() if value.flags.c_contiguous else np.ascontiguousarray(value)
        case tuple():
            return list(value)
        case BaseModel():
            return value.model_dump()
    if hasattr(value, "to_plotly_json"):  # a Plotly figure
        return value.to_plotly_json()
    raise TypeError(f"{type(value).__name__} cannot be sent to the browser.")


def component_json(component: Any) -> dict[str, Any]:
    """What `to_plotly_json` gives. That tries every property there is, and this only those set."""
    kind = type(component)
    if kind not in _KINDS:
        wildcards = tuple(component.available_wildcard_properties)
        blank = component.to_plotly_json() | {"props": None}
        _KINDS[kind] = blank, frozenset(component.available_properties), wildcards
    blank, names, wildcards = _KINDS[kind]
    own = vars(component).items()
    return blank | {"props": {k: v for k, v in own if k in names or k.startswith(wildcards)}}
