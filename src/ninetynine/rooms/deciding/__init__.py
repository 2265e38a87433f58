"""Deciding commands: each is checked against the room's state, and is refused or gives events."""
