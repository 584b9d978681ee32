"""All that the page can ask, as plain functions from JSON to JSON. `calls.py` has their table.

Nothing here listens, waits or starts a process: that is for a host, which is `dicerules serve` or
the static site. A host may run a call in any of its workers, and may end a worker at any moment.
So whatever is kept between calls is only a cache, of what the page or the shelf holds.

The calls are the page's own, and are not a public interface.
"""
