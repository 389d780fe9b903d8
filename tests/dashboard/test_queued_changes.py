"""What the server does for a browser that has changes waiting in a queue."""

from dashboard.lessons.files import built_in


def test_a_superseded_change_gets_its_patch_or_its_refusal_and_no_picture(client):
    def enter(text):
        return client.ask(action={"name": "enter", "value": ["formula", text]}, superseded=True)

    client.open(surface="formula")
    assert "never closed" in enter("x^2 + (y").refusal
    assert enter("x^4 + y^2").scene["formula"] == "x^4 + y^2"
    assert client.reply.keys() == {"patch"}


def test_a_turn_counts_from_the_present_step_and_does_nothing_past_the_end(client):
    name, lesson = next(iter(built_in().items()))
    client.open().act("lesson", {"name": name, "step": 1})
    assert client.act("turn", -1).reply["patch"] == {}
    assert client.act("turn", 1).scene["lesson"] == {"name": name, "step": 2}
    after = client.act("turn", len(lesson.steps) - 1).scene["lesson"]
    assert (after["name"] != name, after["step"]) == (True, 1)
    assert client.open().act("turn", 1).reply["patch"] == {}
