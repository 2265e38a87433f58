"""What `play` and `simulate` show and ask in a terminal."""
