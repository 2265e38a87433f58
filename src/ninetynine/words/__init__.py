"""Translations of what players read."""
