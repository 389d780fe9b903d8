"""A scene as a link and as a file. docs/scenes.md describes both forms."""

import base64
import binascii
import re
import zlib
from typing import Any

from core import InputError
from core.objectives.formula.parser import disambiguated
from dashboard.scenes.scene import Scene
from dashboard.scenes.serialization import decode, encode

VERSION = 1
LONGEST_LINK = 32_000
"""Characters. Browsers take more, but mail and chat programs do not."""
LONGEST_QR = 1700
LARGEST_SCENE = 2 * 2**20
"""Bytes of JSON: twice what the largest set of points and its test set need."""

_LINK = re.compile(
    r"v(?P<version>\d{1,9})\.(?P<payload>[\w-]*)(&step=(?P<step>\d{1,20}))?", re.ASCII
)
_SCENE_FILE = re.compile(rb'(\xef\xbb\xbf)?\s*\{.*?"slopelab"\s*:', re.DOTALL)


def link_to(scene: Scene) -> str:
    """The fragment that holds a scene, or "" if it is too large. The browser adds the step."""
    packed = zlib.compress(encode(scene.model_dump(exclude={"step"})))
    link = f"v{VERSION}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"
    return link if len(link) <= LONGEST_LINK else ""


def read_link(link: str) -> dict[str, Any]:
    """The fields of the scene in a fragment, not yet validated."""
    parts = _LINK.fullmatch(link)
    if not parts:
        raise InputError("This link holds no Slopelab scene: its part after # has been altered.")
    _check_version(int(parts["version"]), "link")
    fields = _parsed(_unpacked(parts["payload"]), "link")
    return fields | {"step": int(parts["step"])} if parts["step"] else fields


def qr_image(url: str) -> str | None:
    """A QR code as a data URI, or None if it would be too fine to scan from across a room."""
    import segno

    if len(url.encode()) > LONGEST_QR:
        return None
    code = segno.make_qr(url, error="l")
    return code.svg_data_uri(light="white", omitsize=True)


def scene_file(scene: Scene) -> bytes:
    return encode({"slopelab": VERSION} | scene.model_dump())


def is_scene_file(data: bytes) -> bool:
    """Whether `data` is a JSON object with a format version. Other JSON may hold points."""
    return bool(_SCENE_FILE.match(data))


def read_scene_file(data: bytes) -> dict[str, Any]:
    """The fields of the scene in a file, not yet validated."""
    fields = _parsed(data.decode("utf-8-sig", errors="replace").encode(), "file")
    if "slopelab" not in fields:
        raise InputError("This file holds JSON, but no Slopelab scene. Save points as CSV.")
    _check_version(fields.pop("slopelab"), "file")
    return fields


def _check_version(version: object, what: str) -> None:
    if isinstance(version, int) and version > VERSION:
        raise InputError(f"This {what} was made by a newer Slopelab. Upgrade to open it.")
    if version != VERSION:
        raise InputError(f"This {what} has an unknown format version.")


def _unpacked(payload: str) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(payload + "=="), LARGEST_SCENE + 1)
    except (binascii.Error, zlib.error):
        raise InputError("This link is damaged or cut short. Copy all of it again.") from None
    if not unpacker.eof and len(data) <= LARGEST_SCENE:
        raise InputError("This link is cut short. Copy all of it again.")
    return data


def _parsed(data: bytes, what: str) -> dict[str, Any]:
    if len(data) > LARGEST_SCENE:
        raise InputError(f"This {what} holds over 2 MB, which is the limit for a scene.")
    fields = decode(data, what)
    if not isinstance(fields, dict):
        raise InputError(f"This {what} holds no scene.")
    if isinstance(formula := fields.get("formula"), str):
        fields["formula"] = disambiguated(formula)
    return fields
