"""The base Scene, its links and files, and the sentences with which input is refused."""
