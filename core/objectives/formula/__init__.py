"""Typed formulas: text → tokens → a tree → its derivatives, its LaTeX and fast functions."""
