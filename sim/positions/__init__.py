"""Positions in mid-game: what every game's `position` folder builds on."""
