"""The bots, and the simulator that plays them."""
