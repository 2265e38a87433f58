"""A workshop's slides and handout."""
