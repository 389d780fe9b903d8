"""Workbooks, sound and unsound."""

import io
import zipfile

import openpyxl
import pytest

import core


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def zipped(content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("content.xml", content)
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


def test_other_archives_are_refused_with_their_cause():
    for data, cause in [
        (zipped(b"a letter"), "not a workbook"),
        (zipped(b"a letter")[:40], "cut short"),
        (zipped(bytes(101 * 2**20)), "more than 100 MB"),
        (saved(openpyxl.Workbook()), "No row"),
    ]:
        with pytest.raises(core.InputError, match=cause):
            core.read_points(data)
