"""The owner's page for nightly backups, which `server/nightly.py` makes. The site has neither."""
