"""Stored hosts: their links, devices and saved things."""
