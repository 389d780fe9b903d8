"""The ticks that the painter puts on an axis."""

import numpy as np
import pytest


def ticks(app, scale, ranges):
    call = f"a.map(([low, high, room]) => m.ticks({{ scale: '{scale}' }}, low, high, room))"
    return app.call("canvas/paint/ticks", call, ranges)


def test_every_axis_has_two_ticks_or_more_that_say_where_they_stand(app):
    rng = np.random.default_rng(0)
    lows = rng.uniform(-3, 2, 300)
    highs = lows + 10 ** rng.uniform(-3, 1, 300)
    ranges = np.column_stack([lows, highs, rng.uniform(1, 12, 300)]).tolist()
    app.visit("lessons")
    for scale, value in ("linear", float), ("log", lambda at: 10**at):
        for (low, high, _), found in zip(ranges, ticks(app, scale, ranges), strict=True):
            assert 2 <= len(found) <= 21, (scale, low, high)
            for tick in found:
                assert low - 1e-9 <= tick["at"] <= high + 1e-9
                if (label := tick["label"].replace("−", "-")).isascii():
                    assert float(label) == pytest.approx(value(tick["at"]))
    (within_a_decade,) = ticks(app, "log", [[0.2, 1.4, 6]])
    assert [tick["label"] for tick in within_a_decade] == ["2", "5", "10", "20"]
