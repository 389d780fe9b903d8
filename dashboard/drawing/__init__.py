"""What a stage paints, as plain data made by pure functions."""
