"""The tabs that Race and Fit share."""
