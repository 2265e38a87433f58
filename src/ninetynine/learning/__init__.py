"""What one child's answers show, and which sum to ask her next. docs/model.md gives the method.

`done` defines an answered sum. `child` keeps the model that those sums update, `diagnosis` says
what the model has found, and `choosing` picks the next sum.
"""
