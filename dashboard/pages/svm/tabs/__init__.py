"""The lecture: one file for each tab of the inspector."""
