"""The `ninety-nine` command line. Each command has a module, and `app.py` puts them together.

Commands import slow modules inside their functions, so that the other commands start quickly.
"""
