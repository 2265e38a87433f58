"""Who is who in a room: joining, names and devices. These are stored beside the log, not in it."""
