"""What theory predicts of a run, and what can be measured on one."""
