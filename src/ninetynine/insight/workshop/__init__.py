"""What happened in a workshop, and the slides that tell it in the debrief, the talk after play."""
