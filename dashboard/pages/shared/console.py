"""What an exported script needs before it prints one of the app's sentences."""

ANY_CONSOLE = """\
if hasattr(sys.stdout, "reconfigure"):  # some consoles have no Greek letters
    sys.stdout.reconfigure(errors="backslashreplace")"""
"""The script must import `sys`. A notebook's output has no such method, and needs none."""
