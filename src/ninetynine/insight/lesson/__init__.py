"""What a lesson shows: each pupil's needs, each table's pace, and sums for worksheets."""
