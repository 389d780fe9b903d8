"""One request and its reply. The server keeps nothing between two of them."""
