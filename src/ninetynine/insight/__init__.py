"""Works out what stored calls and rounds show, for lessons' reports and workshops' debriefs.

Nothing here touches a database or makes a page: `store` reads the rows, and `printouts` shows the
results.
"""
