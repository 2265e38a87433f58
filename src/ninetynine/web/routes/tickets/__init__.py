"""A teacher's routes for tickets, which run devices with no network, and for their results."""
