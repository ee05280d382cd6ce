"""A skilled player: `master`, with a few slips."""

from vandsim.strategies.vandatta import master

MISTAKES = 0.03
NETWORK = master.NETWORK
play = master.play
call = call_rank = play_ace_stack = master.choose
