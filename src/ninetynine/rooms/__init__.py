"""Rooms, with no network, database or clock: commands go in, and events and views come out.

`deciding` turns a command into events, `applying` changes the `state` by them, `people` adds names
and devices, and `views` says what each screen is shown.
"""
