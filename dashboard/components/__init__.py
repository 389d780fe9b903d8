"""Dash components that every page is built from."""
