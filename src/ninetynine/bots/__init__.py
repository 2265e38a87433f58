"""The computer players, and the simulator that plays many rounds between them."""
