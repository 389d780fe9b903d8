"""A failure in a user's function names the function and its line."""

from functools import partial

import numpy as np
import pytest

from core.user_code import UserCodeError, blame, checked_array, name_of

HOMEWORK = """\
import functools, numpy as np
def invert(w):
    return np.linalg.inv(w)
def valley(w, scale=1):
    w = np.zeros((2, 2))
    return invert(w)
class Model:
    def __call__(self, w):
        return 1 / 0
def steps(w):
    yield w
    yield w.nothing
cached = functools.cache(valley)
short = lambda w: {}[w]
"""


def homework(filename="/home/student/homework.py"):
    names = {}
    exec(compile(HOMEWORK, filename, "exec"), names)
    return names


@pytest.mark.parametrize(
    ("pick", "start"),
    [
        (lambda code: code["valley"], "valley (line 3 of homework.py) raised LinAlgError: Sing"),
        (lambda code: partial(code["valley"], scale=2), "valley (line 3 of homework.py) raised"),
        (lambda code: code["cached"], "valley (line 3 of homework.py) raised"),
        (lambda code: code["Model"](), "Model (line 9 of homework.py) raised ZeroDivisionError"),
        (lambda code: code["short"], "lambda (line 14 of homework.py) raised KeyError"),
        (lambda code: len, "len raised TypeError"),
    ],
)
def test_an_exception_names_the_deepest_line_of_the_users_own(pick, start):
    function = pick(homework())
    with pytest.raises(UserCodeError) as caught, blame(function):
        function(0)
    assert str(caught.value).startswith(start)
    assert caught.value.__cause__ is not None


def test_a_generator_in_a_notebook_cell_is_blamed_where_it_stopped():
    steps = homework("/tmp/ipykernel_7/123.py")["steps"]
    with pytest.raises(UserCodeError, match=r"^steps \(line 12 of its cell\)"), blame(steps):
        list(steps(0))


def test_a_time_limit_and_another_functions_failure_pass_through():
    code = homework()
    with pytest.raises(TimeoutError), blame(code["steps"]):
        raise TimeoutError
    with pytest.raises(UserCodeError, match=r"^valley"), blame(code["steps"]):  # noqa: SIM117
        with blame(code["valley"]):
            code["valley"](0)


@pytest.mark.parametrize(
    ("value", "fault"),
    [
        (None, "gave None, not an array of shape (2,)."),
        (1.0, "gave one number, not an array of shape (2,)."),
        (["1", "2"], "gave a value of type list, not an array of shape (2,)."),
        (np.array([1j, 0]), "gave an array of complex128, not an array of shape (2,)."),
        ([0, np.nan], "gave NaN."),
        ([0, np.inf], "gave infinity."),
    ],
)
def test_a_bad_value_names_the_definition(value, fault):
    with pytest.raises(UserCodeError) as caught:
        checked_array(homework()["valley"], value, (2,))
    assert str(caught.value) == f"valley (line 4 of homework.py) {fault}"


def test_a_good_value_is_copied():
    value = np.array([1.0, np.inf])
    copy = checked_array(len, value, (2,), finite=False)
    assert copy.tolist() == [1, np.inf]
    assert not np.shares_memory(copy, value)
    assert name_of(partial(len)) == "len"
