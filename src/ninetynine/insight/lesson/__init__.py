"""Who needs what, and how fast the tables play."""
