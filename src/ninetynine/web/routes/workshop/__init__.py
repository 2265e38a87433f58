"""Routes for run sheets, debriefs and handouts."""
