"""Class reports and the workshop debrief, from stored calls."""
