"""Positions in mid-game: what every game's `position_fields.py` and `position.py` build on."""
