"""The program behind `Ninety-Nine.exe`: a server with no window, controlled from the browser.

Start with `starting.py`.
"""
