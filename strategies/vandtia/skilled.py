"""A skilled player: `master`, with a few slips."""

from vandsim.strategies.vandtia import master

DEFAULTS = {"mistakes": 0.03}
NETWORK = master.NETWORK

play = master.play
swap = stack = exchange = stuck = take = follow = cut_in = master.choose
