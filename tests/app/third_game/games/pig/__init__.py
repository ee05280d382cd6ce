"""Pig, with a die for cards: a toy that shows that a game is new folders only."""
