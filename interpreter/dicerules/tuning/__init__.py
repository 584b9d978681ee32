"""Turns a game's knobs, and moves rolls on its charts, until its figures come near a target.

A model of the figures only proposes changes. Each is written as a rule file, loaded and measured,
and the answer is the best of those files: nothing that is reported comes from the model.
"""
