"""Erasing people, classes and rooms, on request or when they expire."""
