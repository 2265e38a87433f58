"""Events change the room."""
