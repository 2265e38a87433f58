"""Stored hosts (teachers and facilitators): their links, devices and saved items."""
