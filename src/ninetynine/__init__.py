"""The card game Ninety-Nine."""
