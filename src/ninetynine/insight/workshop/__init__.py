"""What happened in a workshop, and the slides that tell it."""
