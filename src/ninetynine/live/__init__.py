"""Rooms in memory, and the screens that are connected to them."""
