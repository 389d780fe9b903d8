"""Work that may take several requests: the time budget, and what is carried between them."""
