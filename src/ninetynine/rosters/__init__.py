"""Pasted text and exported files in, names out."""
