"""The site as a device with a ticket: `holder.py` runs the ticket, and `pages.py` has its pages."""
