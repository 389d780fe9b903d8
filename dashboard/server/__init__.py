"""The HTTP side: a request, its reply, the routes, and what hosting needs around them."""
