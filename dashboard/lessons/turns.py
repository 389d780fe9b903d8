"""Moves forward and back through a course, from the end of one lesson to the start of the next."""

from dashboard.lessons.library import Library
from dashboard.scenes.scene import Bookmark


def turned(library: Library, mark: Bookmark | None, steps: int) -> Bookmark | None:
    """The place so many steps after `mark` in its course, or None if there is no such place."""
    if not mark or not library.step_at(mark):
        return None
    course = library.lessons[mark.name].course
    marks = [
        Bookmark(name=name, step=i + 1)
        for name, lesson in library.lessons.items()
        if lesson.course == course
        for i in range(len(lesson.steps))
    ]
    place = marks.index(mark) + steps
    return marks[place] if 0 <= place < len(marks) else None
