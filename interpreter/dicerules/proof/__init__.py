"""Proves that a game cannot fail and always ends, or finds the rolls that show otherwise.

No proof is claimed that was not made.
"""
