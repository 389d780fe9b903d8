"""What NumPy, MATLAB and LaTeX add to a formula, rewritten as plain text."""

import re

LOOKALIKES = str.maketrans("−–⋅∙×∗÷", "--···*/")
LOOKALIKES |= str.maketrans("𝑥𝑦𝑤𝑒𝑓𝜃𝜋", "xywefθπ")  # the italics of Word and PDF
_CAPITAL = re.compile(r"(?<!\\)(?<!\\[lr])[A-Z]")  # except in commands: \lVert is not \lvert
_FONT = r"\\(?:math(?:rm|it|bf|cal)|text(?:rm)?|operatorname|boldsymbol|bm|vec)\s*"
_SIZE = r"\\(?:left|right|[bB]igg?[lr]?)(?![a-z])\s*"
_WIKIPEDIA = re.compile(r"\s*\{\\displaystyle([^=]*=.*)\}\s*")

REWRITES = {
    # Comments, continued lines, and what stands at the two ends.
    r"(?<=;)\s*%.*|%\s*[a-z]{3}[a-z ]*\Z|\A\s*`+|`+\s*\Z": "",
    r":\s*float\b|\s*->\s*float\b": "",
    r"#.*|\.\.\.(?=\s+[^\s,])|\\(?:begin|end)\{(?:equation|align|aligned)\*?\}": " ",
    r"\\\\(?=[a-z,])": r"\\",
    r"\\[,;:\s]|\\q?quad|\\displaystyle|\\\\|&(?=\s*[-+=])|~(?=\s*[-+=])": " ",
    r"\A\s*(?:\$\$?|\\[(\[])|(?:\$\$?|\\[)\]])(?=[\s.,;]*\Z)": "",
    r"[.,;]\s*\Z": "",
    # Euler's number has a letter of its own here, so that 2\mathrm{e}-1 does not become 2e-1.
    rf"{_FONT}\{{e\}}|(?:np|numpy|math)\.e\b": "ℯ",
    r"(?:j?np|numpy|math|torch|sympy|sp|tf)\.(?=[a-z])": "",
    rf"{_FONT}\{{\s*\\?([a-z]{{2,}})\s*\}}": r"\\\1",
    rf"{_FONT}\{{\s*([a-z])\s*\}}": r"\1",
    rf"(?:{_SIZE})?\\lvert|\\(?:left|[bB]igg?l)\s*(?:\||\\vert)": "⟨",
    rf"(?:{_SIZE})?\\rvert|\\(?:right|[bB]igg?r)\s*(?:\||\\vert)": "⟩",
    rf"{_SIZE}|\\!": "",
    r"\\vert(?![a-z])": "|",
    r"\\\{": "⦃",
    r"\\\}": "⦄",
    r"\\(?:cdot|times|ast)(?![a-z])": "·",
    r"\\div(?![a-z])": "/",
    r"\\pi(?![a-z])": "π",
    r"\\?theta": "θ",
    r"(?<=[wxθ])(\^(?:\d|\{\d+\}))(_\d|_\{\d\})": r"\2\1",  # x^2_1 is x_1^2
}
"""Patterns and their replacements, in the order in which they are applied."""


class PlainText:
    """A typed formula in small letters, without delimiters, module names, fonts and sizes."""

    def __init__(self, typed: str) -> None:
        text = _CAPITAL.sub(lambda capital: capital[0].lower(), typed).translate(LOOKALIKES)
        if wrapped := _WIKIPEDIA.fullmatch(text):
            text = " " * wrapped.start(1) + wrapped[1]
        spans = [(i, i + 1) for i in range(len(text))]
        for pattern, template in REWRITES.items():
            for match in reversed(list(re.finditer(pattern, text))):
                start, end = match.span()
                replacement = match.expand(template)
                text = text[:start] + replacement + text[end:]
                spans[start:end] = [(spans[start][0], spans[end - 1][1])] * len(replacement)
        self.text = text
        self._typed = typed
        self._spans = spans

    def origin(self, match: re.Match[str]) -> tuple[str, int]:
        """What was typed for a `match` in the plain text, and its position there."""
        start = self._spans[match.start()][0]
        return self._typed[start : self._spans[match.end() - 1][1]], start
