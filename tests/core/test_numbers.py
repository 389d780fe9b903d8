import pytest

import core
from core.numbers import read_number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.25", 0.25),
        (" 0,25 ", 0.25),
        ("1/4", 0.25),
        ("−2.5e-1", -0.25),
        ("1.500", 1.5),
        (".5", 0.5),
    ],
)
def test_numbers_as_people_type_them(text, value):
    assert read_number(text) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a number"),
        ("nan", "not a number"),
        ("1e999", "not a number"),
        ("fast", "not a number"),
        ("1/0", "zero"),
        ("1,500", "comma"),
    ],
)
def test_anything_else_is_refused_with_its_cause(text, cause):
    with pytest.raises(core.InputError, match=cause):
        read_number(text)
