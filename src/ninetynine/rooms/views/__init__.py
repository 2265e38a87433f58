"""Views: all that each screen is told. A view is a whole snapshot, built from an allow-list."""
