"""A table of students' links, with the mark of each beside it. docs/marking.md is the guide."""

import json
import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, partial

import numpy as np
from pydantic import ValidationError

import core
from core import InputError
from core.formatting import number
from core.points.writing import Cell
from dashboard.drawing.viewport import Viewport
from dashboard.exports.submissions import Submissions, links_in
from dashboard.jobs.budget import Budget
from dashboard.jobs.carry import Carry
from dashboard.lessons.blanks import Measures
from dashboard.lessons.library import Library
from dashboard.lessons.scenes import require_known_names
from dashboard.pages import read_scene
from dashboard.scenes.links import read_link
from dashboard.scenes.refusals import cause_of
from dashboard.scenes.scene import Scene
from dashboard.scenes.serialization import digest

NO_PART_OF_AN_ANSWER = {
    *("lesson", "dials", "ghosts", "arrangement", "frame", "grip", "held_reach"),
    *("view", "curve_view", "home", "data_view", "weight_home", "weight_home_checked"),
    *("eigen_axes", "gradients", "basins", "residuals", "max_margin", "fan"),
    *("show_best", "show_width", "dual_view", "risk_view", "sweep", "sort", "descending"),
    *("sample", "drawn_from", "source", "test_name", "other_task"),
}
"""Besides its passive fields, those that say how a scene is shown or where its points came from."""


@dataclass(frozen=True)
class Grade:
    """What marking finds in one cell."""

    note: str
    challenge: str = ""
    solved: str = ""
    """Either "yes" or "no", where that could be judged."""
    measures: Measures = field(default_factory=dict)
    answer: str = ""
    """A key that is equal for scenes that hold the same answer."""


def marked_table(
    submissions: Submissions, library: Library, progress: Callable[[int, int], None]
) -> bytes:
    """The table as CSV, with results for each column of links. `progress` is told of each row."""
    grade_link = cache(partial(_grade_link, library=library))
    graded = []
    for done, cells in enumerate(submissions.rows.values(), 1):
        graded.append([_grade_cell(cells[j], grade_link) for j in submissions.link_columns])
        progress(done, len(submissions.rows))
    header = ["Row", *submissions.header]
    rows: dict[int, list[Cell]] = {row: [row, *cells] for row, cells in submissions.rows.items()}
    for j, grades in zip(submissions.link_columns, zip(*graded, strict=True), strict=True):
        names = list(dict.fromkeys(name for grade in grades for name in grade.measures))
        suffix = f" ({submissions.header[j][:40]})" if len(submissions.link_columns) > 1 else ""
        header += [name + suffix for name in ("Challenge", "Solved", "Note", "Same answer", *names)]
        rows_with: defaultdict[str, list[str]] = defaultdict(list)
        for row, grade in zip(rows, grades, strict=True):
            rows_with[grade.answer].append(str(row))
        for row, grade in zip(rows, grades, strict=True):
            group = rows_with[grade.answer]
            same = f"rows {', '.join(group)}" if grade.answer and len(group) > 1 else ""
            rows[row] += grade.challenge, grade.solved, grade.note, same
            rows[row] += (_cell(grade.measures[n]) if n in grade.measures else "" for n in names)
    return core.write_csv(header, rows.values())


def _cell(measure: float) -> Cell:
    value = float(measure)
    if not math.isfinite(value):
        return number(value)
    return int(value) if value.is_integer() and abs(value) < 1e15 else value


def _grade_cell(cell: str, grade_link: Callable[[str], Grade]) -> Grade:
    """HTML has a link twice, as its target and as its text, and the text may be shortened."""
    grades = list(map(grade_link, links_in(cell)))
    if not grades:
        advice = " Share gives one, with “#v1.” after its address."
        return Grade("No link." + advice * bool(cell.strip()))
    whole = [grade for grade in grades if grade.answer] or grades[:1]
    last = whole[-1]
    if (count := len({grade.answer for grade in whole})) > 1:
        return replace(last, note=f"{last.note} This is the last of {count} answers in the cell.")
    return last


@np.errstate(all="ignore")
def _grade_link(link: str, library: Library) -> Grade:
    try:
        given = read_scene(read_link(link), library.pages)
        scene = library.pages[given.page].completed(given)
    except (InputError, ValidationError) as error:
        return Grade(str(cause_of(error)))
    try:
        grade = _grade_scene(scene, library)
    except InputError as refusal:
        grade = Grade(f"Not marked. {refusal}")
    return replace(grade, challenge=_challenge(scene, library), answer=_answer(scene))


def _grade_scene(scene: Scene, library: Library) -> Grade:
    require_known_names(scene)
    page = library.pages[scene.page]
    measures = page.finished(scene, Viewport(), Carry(), series=False).measures()
    if scene.lesson and not library.step_at(scene.lesson):
        place = f"step {scene.lesson.step} of a lesson “{scene.lesson.name}”"
        note = f"Not marked. It is from {place}, which --lessons must add."
        return Grade(note, measures=measures)
    if not _challenge(scene, library):
        return Grade("This link is not from a challenge.", measures=measures)
    verdict = library.judge(scene, measures)
    solved = "yes" if verdict.tone == "good" else "no"
    return Grade(verdict.text.strip(), solved=solved, measures=measures)


def _challenge(scene: Scene, library: Library) -> str:
    mark, step = scene.lesson, library.step_at(scene.lesson)
    if not (mark and step and step.is_challenge):
        return ""
    title = library.words_of(mark, Budget()).title
    return f"{library.lessons[mark.name].title}, step {mark.step}: {title}"


def _answer(scene: Scene) -> str:
    """Neither the order of the settings counts, nor whether 1 is written as 1.0."""
    fields = scene.model_dump_json(exclude={*scene.passive, *NO_PART_OF_AN_ANSWER})
    return digest(json.dumps(json.loads(fields, parse_int=float), sort_keys=True))
