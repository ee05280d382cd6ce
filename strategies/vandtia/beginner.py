"""A beginner: plays as `casual` does, but one move in three is a slip."""

from vandsim.strategies.vandtia import casual

DEFAULTS = {"mistakes": 1 / 3}
TAKES_WAYS_OUT = True

play = casual.play
