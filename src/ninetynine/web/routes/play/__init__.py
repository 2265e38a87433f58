"""Routes for joining a room, playing in it and choosing its rules."""
