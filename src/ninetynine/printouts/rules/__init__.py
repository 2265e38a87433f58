"""Reminder cards and the rules sheet."""
