"""Stored classes: their pupils, settings and results."""
