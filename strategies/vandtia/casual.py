"""A casual player: the usual way to play, with a slip in about one move in twenty."""

from vandsim.strategies.vandtia import lowest

MISTAKES = 0.05
play = lowest.play
