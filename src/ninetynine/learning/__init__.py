"""What one child's answers show, and which sum to ask her next. docs/model.md gives the method.

Start at `verdicts`, the one judge: every statement about a child, on any page, is one of its
verdicts. `done` defines an answered sum, `history` says which sums are judged, `child` keeps the
model that they update, and `choosing` picks the next sum.
"""
