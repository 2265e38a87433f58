"""Commands and deadlines become events."""
