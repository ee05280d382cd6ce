"""The rules of play: plain functions that change one game. The engine plays many at once.

The rules tell the engine what comes next by setting the game's `phase`:

- `PLAY`: it asks the seat's strategy, checks the move, and calls `step`.
- `READY`, with a `move`: it calls `step` without asking.
- A decision of the game's own, from `FIRST_DECISION`: it asks, checks and calls `scalar_step`.
- A phase of the game's own, from `FIRST_SCALAR_PHASE`: it calls `scalar_step`.
- `OVER`, with `finished`, `score` and `standing`: it records the game and deals the next.

`step` also runs on lanes that have no game, so it must never index outside the deck. `deal` must
set every field that it relies on, and may count on those that it never sets being zero.
"""

from vandsim.sim.engine.lane import OVER, PLAY, after
from vandsim.sim.engine.seating import everybody
from vandsim.sim.engine.streams import FIRST_ROUND, UNSEEN, advanced, below, stream_for
from vandsim.sim.games.pig.table import BANK, ROLL, WON, Rules, Table

TURN_LIMIT = 500
"""Some players never finish. Such a game is counted as unfinished."""


def deal(game: Table, rules: Rules) -> None:
    """All luck must come from streams of the deal's `key`, so that a seed fixes the game."""
    game.still_in, game.following = everybody(game.seats), rules.clockwise
    game.dice = stream_for(game.key, FIRST_ROUND)
    game.phase = PLAY


def is_legal(game: Table, rules: Rules, move: int) -> bool:
    return move == ROLL or (move == BANK and (game.pot > 0 or not rules.must_roll))


def make_move(game: Table, rules: Rules) -> None:
    """This is done for several games in one vector, so it must have no loop of unknown length."""
    game.dice = advanced(game.dice)
    die = 1 + below(game.dice, 6)
    if game.move == ROLL and die > 1:
        game.pot, game.phase = game.pot + die, PLAY
        return
    if game.move == BANK:
        game.score[game.seat] += game.pot
        game.banks += 1
    else:
        game.ones += 1
    game.pot, game.turns = 0, game.turns + 1
    if game.score[game.seat] >= rules.goal:
        game.phase = WON
    else:
        game.seat, game.phase = after(game, game.seat), PLAY if game.turns < TURN_LIMIT else OVER


def end_game(game: Table, rules: Rules) -> None:
    """The lower a seat's `standing`, the better its place."""
    for seat in range(game.seats):
        game.standing[seat] = -game.score[seat]
    game.phase, game.finished = OVER, 1


def redeal_unseen(game: Table, rules: Rules) -> None:
    """For `view.play_out`: draw again whatever the mover cannot know. Here that is the dice."""
    game.dice = stream_for(game.key, UNSEEN)
