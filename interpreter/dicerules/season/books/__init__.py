"""The parts of a `SeasonBook`.

`contents` is what a book holds at one moment, `spelling` and `formats` are how that is written, and
`storage` keeps it on the disk. `changes` makes each change whole. On those stand `reading`, and
`managing` with its `deals`, `own_lineups` and `dugout`.
"""
