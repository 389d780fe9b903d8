"""Models with two weights, whose whole error surface can be drawn beside their data."""
