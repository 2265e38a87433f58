"""A room as what its events add up to: commands in, events and views out."""
