"""Cards, rules, rounds, matches and records."""
