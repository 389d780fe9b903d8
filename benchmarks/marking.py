"""`slopelab --mark` on 300 different links: answers to a challenge, and heavy SVM scenes."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np

import core
from dashboard.lessons.library import Library
from dashboard.pages import read_scene
from dashboard.pages.shared.editor.scene import PointSet
from dashboard.scenes.links import link_to
from dashboard.scenes.scene import Bookmark

ROWS = 300


def learning_rates():
    library = Library()
    last = len(library.lessons["learning-rate"].steps)
    given = library.scene_at(Bookmark(name="learning-rate", step=last))
    for eta in np.linspace(0.01, 0.6, ROWS).tolist():
        yield given.replace(racers=[{"method": "gd", "settings": {"eta": eta}}])


def noisy_moons():
    for seed, gamma in enumerate(np.geomspace(0.3, 40, ROWS).tolist()):
        points = PointSet.of(core.CLASS_SETS["moons"](1100, noise=0.8, seed=seed))
        yield read_scene({"page": "svm", "kernel": "rbf", "gamma": gamma, "points": points})


def mark(title, scenes):
    links = [f"https://school.test/#{link_to(scene)}" for scene in scenes]
    with TemporaryDirectory() as folder:
        table = Path(folder, "answers.csv")
        table.write_text("\n".join(["link", *links]), "utf-8")
        began = perf_counter()
        command = [sys.executable, "-m", "dashboard.cli", "--mark", table]
        marked = subprocess.run(command, capture_output=True, check=True).stdout
    print(f"{title}: {len(marked.splitlines()) - 1} rows in {perf_counter() - began:.1f} s")


def main():
    mark("a learning rate", learning_rates())
    mark("RBF on 1,100 points, γ from 0.3 to 40", noisy_moons())


if __name__ == "__main__":
    main()
