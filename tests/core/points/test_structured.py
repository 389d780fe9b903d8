"""Workbooks, MATLAB and NumPy files and JSON, sound and unsound."""

import datetime
import gzip
import io
import json
import pickle
import zipfile

import numpy as np
import openpyxl
import pytest
from scipy.io import savemat

import core

X = np.array([[1.234, 2.5], [3.456, -1], [5.678, 0], [7.125, 4]])
Y = np.array([0, 1, 1, 0])
RECORDS = [{"a": a, "b": b, "k": k} for (a, b), k in zip(X.tolist(), Y.tolist(), strict=True)]


def written(save, *values, **named):
    out = io.BytesIO()
    save(out, *values, **named)
    return out.getvalue()


def saved(book):
    return written(book.save)


def zipped(content, name="content.xml"):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
    return out.getvalue()


def test_the_table_is_found_past_a_cover_sheet_and_a_title():
    book = openpyxl.Workbook()
    book.active["A1"] = "Read me"
    sheet = book.create_sheet()
    rows = [[], [None, "Trial"], [None, "p", "q", "k"], [None, 1.234, "2,5", 1]]
    for row in [*rows, [None, "#DIV/0!", 1, 1], [None, 1 / 3, 4, -1]]:
        sheet.append(row)
    points = core.read_points(saved(book))
    assert (points.xy.tolist(), points.labels) == ([[1.234, 2.5], [1 / 3, 4]], ("1", "-1"))
    assert (points.names, points.left_out) == (("p", "q", "k"), 1)
    sheet["B6"] = "oops"
    with pytest.raises(core.InputError, match="Row 6 has “oops”"):
        core.read_points(saved(book))
    sheet["B6"] = "2,5"  # this comma must not turn the true number 1.234 into 1234
    with pytest.raises(core.InputError, match="Row 6 has “2,5”"):
        core.read_points(saved(book))


@pytest.mark.parametrize("corner", ["XFD1048576", "CA1000000", "Z200000"])
def test_a_far_corner_is_refused_and_does_not_abort_the_process(corner):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active[corner] = 1
    with pytest.raises(core.InputError, match="too large"):
        core.read_points(saved(book))


def test_other_files_are_refused_with_their_cause():
    for data, cause in [
        (zipped(b"a letter"), "not a workbook"),
        (zipped(b"a letter")[:40], "cut short"),
        (zipped(bytes(101 * 2**20)), "more than 100 MB"),
        (zipped(b"1,2", "a.csv"), "a ZIP archive"),
        (zipped(b"", "word/document.xml"), "a Word document"),
        (gzip.compress(b"1,2"), "gzip"),
        (pickle.dumps(X), "a Python pickle"),
        (b"MATLAB 7.3 MAT-file", "-v7"),
        (b"\x89HDF\r\n", "HDF5"),
        (written(savemat, {"X": X})[:150], "damaged"),
        (written(np.save, X)[:140], "damaged"),
        (written(np.save, np.zeros((2, 2, 2))), "no table"),
        (written(np.savez_compressed, X=np.zeros((3000, 2000), np.int8)), "too large"),
        (written(np.save, np.zeros((5, 1001))), "too large"),
        (b'[{"a": 1, "b": }]', "not valid JSON"),
        (b"[" * 100_000, "damaged"),
        (saved(openpyxl.Workbook()), "No row"),
    ]:
        with pytest.raises(core.InputError, match=cause):
            core.read_points(data)


FORMS = {
    "mat": written(savemat, {"y": Y, "X": X, "C": 1.5}),
    "mat with a struct": written(savemat, {"data": {"X": X.T, "y": Y}}, do_compression=True),
    "npy": written(np.save, np.column_stack([X, Y])),
    "npy with fields": written(np.save, np.rec.fromarrays([*X.T, Y], names="a,b,k")),
    "npz": written(np.savez, X=X, y=Y),
    "records": json.dumps(RECORDS).encode(),
    "records under a key": json.dumps({"title": "t", "data": RECORDS}).encode("utf-8-sig"),
    "JSON Lines": "\n".join(map(json.dumps, RECORDS)).encode(),
    "JSON columns": json.dumps({"X": X.tolist(), "y": Y.tolist()}).encode(),
    "JSON rows": json.dumps([["a", "b", "k"], *np.column_stack([X, Y]).tolist()]).encode(),
}


@pytest.mark.parametrize("data", FORMS.values(), ids=FORMS)
def test_arrays_and_records_give_their_stored_numbers_whatever_the_decimal_mark(data):
    points = core.read_points(data, decimal=",")
    assert (points.xy.tolist(), points.labels) == (X.tolist(), ("0", "1", "1", "0"))


def test_objects_are_never_unpickled(tmp_path):
    class MakesFolder:
        def __reduce__(self):
            return (tmp_path / "ran").mkdir, ()

    objects = np.array([MakesFolder()])
    for data in written(np.save, objects), written(np.savez, X=objects):
        with pytest.raises(core.InputError, match="pickled"):
            core.read_points(data)
    assert not (tmp_path / "ran").exists()


def test_two_sheets_of_data_are_a_question():
    book = openpyxl.Workbook()
    for week in 1, 2:
        sheet = book.create_sheet(f"Week {week}")
        for row in ("dose", "effect"), (week, 2.5), (3, 4.5):
            sheet.append(row)
    with pytest.raises(core.InputError, match=r'sheet="Week 1" .* sheet="Week 2"'):
        core.read_points(saved(book))
    assert core.read_points(saved(book), sheet="Week 2").xy.tolist() == [[2, 2.5], [3, 4.5]]
    with pytest.raises(core.InputError, match="no sheet “Week 3”"):
        core.read_points(saved(book), sheet="Week 3")


def test_variables_of_two_lengths_are_two_sheets():
    data = written(np.savez, X=X, y=Y, Xval=X[:3], yval=Y[:3])
    with pytest.raises(core.InputError, match='sheet="Xval, yval"'):
        core.read_points(data)
    assert len(core.read_points(data, sheet="Xval, yval")) == 3


def test_a_column_of_dates_is_named():
    book = openpyxl.Workbook()
    for row in ("Day", "Price"), (datetime.date(2020, 1, 1), 5), (datetime.date(2020, 1, 2), 6):
        book.active.append(row)
    with pytest.raises(core.InputError, match="“Day” holds dates"):
        core.read_points(saved(book))


def test_training_and_test_data_of_one_length_stay_apart():
    data = b"""{"X_train": [[1, 2], [3, 5]], "y_train": [0, 1],
                "X_test": [[7, 8], [9, 4]], "y_test": [1, 0]}"""
    with pytest.raises(core.InputError, match="2 sheets"):
        core.read_points(data)
    assert core.read_points(data, sheet="X_train, y_train").labels == ("0", "1")
