"""Stored rooms: their logs, and the calls and rounds that follow from them."""
