"""All that each screen is told."""
