"""The owner's page for nightly backups, which `server/chores.py` makes. The site has neither."""
