"""The web server: routes by audience, live rooms, keys and limits."""
