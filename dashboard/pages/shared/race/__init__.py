"""Optimizers side by side: all that the Race and Fit pages share."""
