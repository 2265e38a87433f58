"""The ASGI application: routes by audience, forms, templates and static files."""
