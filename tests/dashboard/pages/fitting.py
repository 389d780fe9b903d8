"""What the tests of the Fit page share."""

import numpy as np

THREE = [[0, 1], [1, 3], [2, 2]]
"""Their least-squares line is t = 1.5 + 0.5x, which leaves E = 0.75."""


def points(xy, classes=None, **more):
    return {"xy": xy, "classes": classes or [0] * len(xy), **more}


def drag_point(client, place, **hand):
    client.scene["points"]["xy"][0] = place
    return client.ask(changed=["points"], **hand)


def drawing(client, stage):
    return client.reply["picture"]["drawings"][stage]


def path(client, racer=0):
    return np.array(client.marks(f"panel-{racer}", "trail")[0]["xy"])


def frames(film):
    """The places of each frame."""
    xy = np.array(film["mark"]["xy"], dtype=float)
    return xy if film["xs"] is None else np.stack(np.broadcast_arrays(film["xs"], xy), axis=-1)
