"""The lines and the summaries that are read from a scorebook, and the major leagues' own rates."""
