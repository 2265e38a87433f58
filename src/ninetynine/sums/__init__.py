"""What a call shows: its skill, its slip, the steps on a number line."""
