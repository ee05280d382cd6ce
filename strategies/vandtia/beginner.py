"""A beginner: plays as `casual` does, but one move in three is a slip."""

from vandsim.strategies.vandtia import casual

MISTAKES = 1 / 3
play = casual.play
