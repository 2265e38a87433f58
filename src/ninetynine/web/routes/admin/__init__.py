"""Routes for looking after an installation: hosts, devices and backups."""
