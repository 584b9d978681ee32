"""What stands behind the Workshop. It keeps no text: the page sends that with each call.

The page has whatever reads a typed text run in a lane of its own, so no text holds up another tab.
"""
