"""Converts between the fields of hosts' forms and stored values, and merges edits made at once."""
