import orjson
import pytest
from plotly.io.json import to_json_plotly

from dashboard.drawing.viewport import Viewport
from dashboard.jobs.budget import Budget
from dashboard.pages import PAGES, read_scene
from dashboard.scenes.serialization import encode


@pytest.mark.parametrize("name", PAGES)
def test_a_layout_is_encoded_as_dash_encodes_it(name):
    page = PAGES[name]
    scene = page.completed(read_scene({"page": name}))
    layout = page.solved(scene, Viewport(), Budget()).layout()
    assert orjson.loads(encode(layout)) == orjson.loads(to_json_plotly(layout))
