"""The card game itself: cards, rules, rounds, matches and records.

Players take turns to play a card onto a running total, the count, and to call out the new count. A
player who cannot play without passing the limit, usually 99, is stuck.
"""
