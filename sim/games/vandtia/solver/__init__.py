"""Exact endgames: two players, an empty stock, and both hands known.

`states` is the game as the solver sees it, and `search` is the kernel, which works in `memory`.
`asking` calls that from a strategy, and `endgame` from Python, where `lines` are drawn from it.
"""
