"""`slopelab --mark` on 300 different answers to a challenge on the learning rate."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np

from dashboard.lessons.library import Library
from dashboard.scenes.links import link_to
from dashboard.scenes.scene import Bookmark

ROWS = 300


def main():
    library = Library()
    last = len(library.lessons["learning-rate"].steps)
    given = library.scene_at(Bookmark(name="learning-rate", step=last))
    racers = (
        [{"method": "gd", "settings": {"eta": eta}}]
        for eta in np.linspace(0.01, 0.6, ROWS).tolist()
    )
    links = [f"https://school.test/#{link_to(given.replace(racers=one))}" for one in racers]
    with TemporaryDirectory() as folder:
        table = Path(folder, "answers.csv")
        table.write_text("\n".join(["link", *links]), "utf-8")
        began = perf_counter()
        command = [sys.executable, "-m", "dashboard.cli", "--mark", table]
        marked = subprocess.run(command, capture_output=True, check=True).stdout
    print(f"{len(marked.splitlines()) - 1} rows in {perf_counter() - began:.1f} s")


if __name__ == "__main__":
    main()
