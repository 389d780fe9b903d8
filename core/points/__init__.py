"""Points in the plane: the set itself, ready-made sets, and reading and writing files."""
