"""What one child's sums show, and which sum to ask next. docs/model.md gives the method."""
