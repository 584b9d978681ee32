"""Reads pasted text: `cells` cuts its lines up, `charts` finds the charts among them, `layouts`
and `rolls` read each chart, and `prose`, `base_running` and `guesses` make what they can of
the rest."""
