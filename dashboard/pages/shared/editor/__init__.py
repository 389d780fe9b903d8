"""Drawn and loaded points: all that the SVM and Fit pages share."""
