"""A casual player: the usual way to play, with a slip in about one move in twenty."""

from vandsim.strategies.vandatta import greedy

MISTAKES = 0.05
play = greedy.play
