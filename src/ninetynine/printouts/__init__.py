"""Reminder cards, handouts, join cards and reports, as pages and spreadsheets."""
