"""The ASGI application: routes, forms, templates and static files. `server` and `tab` both
host it.
"""
