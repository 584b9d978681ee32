"""Joins a rule file's program to baseball's own rules, and plays them.

The program becomes Python (`codegen`). With `baseball` it is stepped through, stopping at each
throw and choice (`stepper`), or else compiled to native code that throws its own dice (`native`).
Teams are data (`cards`, `match`), so one compilation serves every pairing.

The field and the scoreboard are apart: `stepper` moves the field and `board` keeps the score. That
is what lets the graph explore the field without the score.
"""
