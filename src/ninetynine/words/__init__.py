"""Translations of what players read, and error messages in a form that can be translated."""
