"""A browser in miniature, for tests that need the server but no screen."""

import base64

import orjson
import pytest

import core
from dashboard.app import create_app
from dashboard.drawing.viewport import Viewport
from dashboard.jobs.budget import Budget
from dashboard.pages import PAGES, read_scene


class Client:
    """Holds a scene, as the browser does, and the last reply about it."""

    def __init__(self, http):
        self.http, self.scene, self.reply, self.carry = http, None, None, {}

    def post(self, route, **request):
        response = self.http.post(
            f"/api/{route}", data=orjson.dumps({"scene": self.scene, **request})
        )
        assert response.status_code == 200, response.text
        return response

    def ask(self, **request):
        self.reply = self.post("draw", carry=self.carry, **request).json
        if not self.refusal:
            self.scene = self.reply.get("scene") or self.scene | self.reply["patch"]
            self.carry = self.reply.get("carry", self.carry)
        return self

    def act(self, name, value=None):
        return self.ask(action={"name": name, "value": value})

    def open(self, page="race", **fields):
        self.act("open", {"path": "", "scene": {"page": page, **fields}})
        assert not self.refusal, self.refusal
        return self

    def open_file(self, data, name="points.csv", **options):
        return self.act(
            "open_file", {"name": name, "data": base64.b64encode(data).decode(), **options}
        )

    def edit(self, **fields):
        before, self.scene = self.scene, self.scene | fields
        if self.ask(changed=list(fields)).refusal:
            self.scene = before
        return self

    def finish(self, most=2000):
        """Keep asking until long work is done."""
        for _ in range(most):
            if not self.reply["unfinished"]:
                return self
            self.ask()
        raise AssertionError("the work never finished")

    def export(self, kind):
        """The bytes of an export. A refusal is raised."""
        response = self.post(f"export/{kind}", carry=self.carry)
        if response.is_json:
            raise core.InputError(response.json["refusal"])
        return response.data

    def solved(self):
        """The scene with all its mathematics done."""
        scene = read_scene(self.scene)
        return PAGES[scene.page].solved(scene, Viewport(), Budget())

    @property
    def refusal(self):
        return self.reply.get("refusal")

    def text(self, name):
        text = self.reply["picture"]["texts"][name]
        return text if isinstance(text, str) else text[0]

    def marks(self, stage, kind=None):
        drawing, layers = self.reply["picture"]["drawings"][stage], self.reply["picture"]["layers"]
        marks = [mark for key in drawing["backdrop"] + drawing["layers"] for mark in layers[key]]
        return [mark for mark in marks if kind in (None, mark["kind"])]

    @property
    def layout(self):
        """The Dash components of the last reply, as JSON text to search."""
        return orjson.dumps(self.reply["layout"]["regions"]).decode()


@pytest.fixture(scope="session")
def connect():
    """Makes a new client each time that it is called, as a property-based test needs."""
    server = create_app().server
    return lambda: Client(server.test_client())


@pytest.fixture
def client(connect):
    return connect()
