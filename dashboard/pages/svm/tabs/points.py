"""Points: the decision function with its numbers, the optimum's proof, and a row for each point."""

import numpy as np
from dash import html
from dash.development.base_component import Component

from core.formatting import number, tex
from core.svm.models import Regressor
from core.svm.precision import without_residue
from dashboard.components import parts
from dashboard.components.controls import attributes, button
from dashboard.components.parts import Part
from dashboard.drawing.picture import Picture
from dashboard.jobs.budget import Budget
from dashboard.pages.shared.editor.layout import class_glyph
from dashboard.pages.svm.binary import BinaryModel, stable_order
from dashboard.pages.svm.tabs.tab import SvmTab

ROWS = 50
TERMS = 2


class PointsTab(SvmTab):
    name, title = "points", "Points"
    hint = "Point at a row to find it in the plot. Only points with y·g ≤ 1 have α above 0."
    numbers_points = True

    def solve(self, budget: Budget) -> None:
        self.require_model()

    def draw(self) -> Picture:
        model = self.binary.model
        balance = float(without_residue(model.alpha @ model.y, model.alpha.sum()))
        values = {"primal": number(model.primal, 4), "dual": number(model.dual, 4)}
        return Picture(texts={"balance": number(balance, 1), **values})

    def layout(self) -> list[Part]:
        balance = "Balance Σ(α − α*)" if self.scene.regresses else "Balance Σαy"
        return [
            parts.maths(*decision_latex(self.binary), self.binary.model.kernel.latex),
            self.units_note("All"),
            parts.facts({"Cost P": "primal", "Dual value Q": "dual", balance: "balance"}),
            *self._table(),
        ]

    def _table(self) -> list[Part]:
        scene = self.scene
        members = self.binary.members
        columns = self.binary.columns
        by = columns[scene.sort].values if scene.sort in columns else members.astype(float)
        by = np.abs(by) if scene.sort == "alpha" else by  # α − α* has either sign
        order = stable_order(-by if scene.descending else by)
        page = min(scene.table_page, (len(order) - 1) // ROWS)
        rows = [
            self._row(int(members[i]), [column.values[i] for column in columns.values()])
            for i in order[page * ROWS :][:ROWS]
        ]
        titles = {"point": "Point"} | {name: column.heading for name, column in columns.items()}
        header = [self._heading(name, title) for name, title in titles.items()]
        return [parts.table(header, rows), _pager(page, len(order))]

    def _row(self, point: int, values: list[float]) -> Component:
        marker = None if self.scene.regresses else class_glyph(self.scene.data.classes[point])
        cells = [html.Td([marker, str(point)]), *(html.Td(number(value, 4)) for value in values)]
        return html.Tr(cells, **attributes(data_point=point))

    def _heading(self, name: str, title: str) -> Component:
        arrow = (" ↓" if self.scene.descending else " ↑") * (name == self.scene.sort)
        return button(title + arrow, action="sort_by", value=name, style="sorter")


def _pager(page: int, count: int) -> Part:
    if count <= ROWS:
        return None
    last = min((page + 1) * ROWS, count)
    return parts.row(
        parts.note(f"Rows {page * ROWS + 1:,} to {last:,} of {count:,}"),
        button("Previous", path="table_page", value=page - 1, style="link") if page else None,
        button("Next", path="table_page", value=page + 1, style="link") if last < count else None,
    )


def decision_latex(focus: BinaryModel) -> list[str]:
    """g with its numbers: by w where there is one, and otherwise by its largest terms."""
    model, start = focus.model, r"g(\mathbf{x}) = "
    if (w := focus.weights) is not None:
        names = ["x"] if isinstance(model, Regressor) else ["x_1", "x_2"]
        terms = [_signed(weight, name) for weight, name in zip(w, names, strict=False)]
        return [start + " ".join([*terms, _signed(focus.bias)]).removeprefix("+")]
    shown = focus.largest(TERMS)
    kernels = [
        _signed(model.coefficients[i], rf"K(\mathbf{{x}}_{{{focus.members[i]}}}, \mathbf{{x}})")
        for i in shown
    ]
    rest = len(model.support) - len(shown)
    more = rf"+ (\text{{{rest} more}}) " if rest else ""
    first = " ".join(kernels).removeprefix("+")
    second = more + _signed(focus.bias)
    return [start + first, rf"\qquad\quad {{}} {second}"] if kernels else [start + tex(focus.bias)]


def _signed(value: float, factor: str = "") -> str:
    return rf"{'-' if value < 0 else '+'} {tex(abs(value), 4)}\,{factor}"
