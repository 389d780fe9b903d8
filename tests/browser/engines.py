"""Debian's Firefox and WebKitGTK, driven with WebDriver's commands.

Playwright drives only its own builds of them, which Debian does not carry.
"""

import json
import os
import socket
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

import psutil

from tests.hosting.servers import free_port

PATIENCE = 90
"""Seconds for any one thing, which a loaded machine may need."""
ENTER = "\ue007"
IN_PAGE = """
const done = arguments[arguments.length - 1];
const $ = (selector) => document.querySelector(selector);
(async (a) => EXPRESSION)(arguments[0]).then(
    (value) => done({ value: value ?? null }), (error) => done({ thrown: String(error) }));
"""


def until(condition):
    """The first true value of `condition()`. A port may refuse until its program has started."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(ConnectionRefusedError):
            if value := condition():
                return value
        time.sleep(0.05)
    raise AssertionError("it never happened")


@contextmanager
def started(command, folder, **options):
    """A program with no proxy and `folder` for a home. It and its children end with the block."""
    environment = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    environment |= {"HOME": str(folder)} | options.pop("environment", {})
    process = psutil.Popen(list(map(str, command)), env=environment, **options)
    try:
        yield process
    finally:
        family = [process, *process.children(recursive=True)]
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.terminate()
        for member in psutil.wait_procs(family[:1], timeout=3)[1] + family[1:]:
            with suppress(psutil.NoSuchProcess):
                member.kill()


class Window:
    """`send(name, path, body)` takes a command by Marionette's name and by WebDriver's path."""

    def __init__(self, send):
        self._send = send
        send("SetTimeouts", "timeouts", {"script": 1000 * PATIENCE})
        send("SetWindowRect", "window/rect", {"width": 1366, "height": 850})

    def visit(self, url):
        self._send("Navigate", "url", {"url": url})

    def evaluate(self, expression, argument=None):
        """It may `await`, and use `a` for the argument and `$(selector)` for an element."""
        body = {"script": IN_PAGE.replace("EXPRESSION", expression), "args": [argument]}
        answer = self._send("ExecuteAsyncScript", "execute/async", body)
        assert "thrown" not in answer, answer
        return answer["value"]

    def wait_for(self, expression, argument=None):
        return until(lambda: self.evaluate(expression, argument))

    def drag(self, selector, *places):
        """Press, move and let go. Places are shares of the element's width and height."""
        box = self.wait_for("$(a)?.getClientRects()[0]?.toJSON()", selector)
        pixels = ((box["x"] + u * box["width"], box["y"] + v * box["height"]) for u, v in places)
        start, *moves = (
            {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 20} for x, y in pixels
        )
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._perform("pointer", [start, down, *moves, up])

    def click(self, selector):
        self.drag(selector, (0.5, 0.5))

    def type(self, text):
        strokes = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self._perform("key", strokes)

    def _perform(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self._send("PerformActions", "actions", {"actions": [source]})


@contextmanager
def firefox(folder):
    """Marionette's messages are JSON, each after its length and a colon."""
    port = free_port()
    # With no DNS, Firefox's own updates and experiments reach no other host.
    settings = {"marionette.port": port, "network.proxy.type": 0, "network.dns.disabled": "true"}
    lines = (f'user_pref("{name}", {value});\n' for name, value in settings.items())
    (folder / "user.js").write_text("".join(lines), encoding="utf-8")
    command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", folder]
    with (
        started(command, folder),
        until(lambda: socket.create_connection(("127.0.0.1", port), PATIENCE)) as connection,
        connection.makefile("rb") as stream,
    ):

        def receive():
            length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
            return json.loads(stream.read(int(length)))

        def send(name, path, body):
            message = json.dumps([0, 1, f"WebDriver:{name}", body]).encode()
            connection.sendall(b"%d:%b" % (len(message), message))
            _, _, error, result = receive()
            assert not error, error
            return (result or {}).get("value")

        receive()  # its greeting
        send("NewSession", "", {})
        yield Window(send)


@contextmanager
def webkit(folder):
    """WebKitGTK has no headless mode, so it gets a display in memory."""
    port = free_port()
    screen = ["Xvfb", "-displayfd", 1, "-nolisten", "tcp", "-screen", 0, "1400x900x24"]
    with started(screen, folder, stdout=subprocess.PIPE) as display, display.stdout:
        environment = {
            "DISPLAY": f":{int(display.stdout.readline())}",
            "GDK_BACKEND": "x11",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no graphics card
        }
        with started(["WebKitWebDriver", f"--port={port}"], folder, environment=environment):

            def request(path, body):
                with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as http:
                    http.request("POST", path, json.dumps(body))
                    response = http.getresponse()
                    value = json.load(response)["value"]
                assert response.status == 200, value
                return value

            session = until(lambda: request("/session", {"capabilities": {}}))["sessionId"]
            yield Window(lambda name, path, body: request(f"/session/{session}/{path}", body))


ENGINES = {
    "firefox": (firefox, ["firefox-esr"], "firefox-esr"),
    "webkit": (webkit, ["WebKitWebDriver", "Xvfb"], "webkit2gtk-driver xvfb"),
}
"""How each starts, the programs that it needs, and their Debian packages."""
