"""Applying events to a room's state. The same code runs in live play and when a log is replayed."""
