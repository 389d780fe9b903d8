"""Slopelab's Dash app, and its pictures as Plotly figures. The mathematics is in `core`."""

from dashboard.notebook import create_app, figure, show

__all__ = ["create_app", "figure", "show"]
