"""The rooms that a running server holds in memory, and the pages that are connected to them.

Start with `room.py`, where every command is decided, committed and announced.
"""
