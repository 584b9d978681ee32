"""What stands behind the Play page.

A game belongs to its tab, which keeps a record of it: a save of its start, and every answer since.
"""
