"""The state of a room, which is what the events in its log add up to."""
