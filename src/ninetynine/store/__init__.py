"""The log, the calls, and the lists of hosts, classes and people."""
