"""The database layer, on SQLite or PostgreSQL: rooms' logs and results, classes, hosts and backups.

Most functions here take a SQLAlchemy connection as their first argument, `c`, and are run through
`database.database.Database`. Times are milliseconds since the Unix epoch.
"""
