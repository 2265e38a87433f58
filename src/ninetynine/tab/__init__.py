"""The site: the same app running inside one browser tab, on Pyodide, with no server.

Start with `hosting.py`. `static/` has the scripts that the browser runs around it.
"""
