"""Routes that every kind of room uses."""
