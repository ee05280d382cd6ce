"""Exact endgames: two players, an empty stock, and both hands known.

`states` is the game as the solver sees it, `search` is the kernel, and `endgame` drives that from
Python.
"""
