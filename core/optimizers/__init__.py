"""The optimizers: one driver, the line searches, a small file for each family, one registry."""
