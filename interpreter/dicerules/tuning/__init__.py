"""Moves rolls between a chart's results until the game's figures come near a target.

A model of the figures only proposes charts. Each is written as a rule file, loaded and measured,
and the answer is the best of those files: nothing that is reported comes from the model.
"""
