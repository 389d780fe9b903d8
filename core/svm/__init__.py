"""Support vector machines: kernels, the dual problem, its solver and the fitted models."""
