"""The process that runs the app on a laptop or a server: its sockets, signals and console.

Start with `running.py`. The pages themselves are in `web`.
"""
