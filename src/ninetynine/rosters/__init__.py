"""Reading a roster, or class list: pasted text or an exported file goes in, and names come out.

Start at `reading.py`, which runs the stages in turn. `rows` splits the source into cells, `listing`
finds the table in it, `columns` works out what each column holds, and `people` makes the names.
"""
