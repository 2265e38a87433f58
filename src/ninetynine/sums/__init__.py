"""The arithmetic in a play: the skill that it needs, the slip in a wrong answer, and how to help.

A player puts a card on the count, which is the running total, and calls the new count. That is her
sum. This package also narrates and reviews whole rounds.
"""
