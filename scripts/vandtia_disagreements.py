"""Count how Vändtia's `search` departs from `expert`'s move, once the stock is empty."""

import argparse
from collections import Counter
from typing import Any

from vandsim.api.lineup import line_up
from vandsim.sim.engine.lane import PLAY, READY, player_to_move
from vandsim.sim.engine.match import Match
from vandsim.sim.games.registry import find_game
from vandsim.strategies.vandtia import View, expert, number_laid, only, rank_laid


def situation(view: View) -> str:
    rival = view.next_seat
    return "hand" if view.hand_size(rival) else "face-up" if view.face_up_of(rival) else "hidden"


def difference(view: View, proposed: int, chosen: int) -> str:
    before, after = rank_laid(proposed), rank_laid(chosen)
    if before == after:
        return "more of the rank" if number_laid(chosen) > number_laid(proposed) else "fewer of it"
    if view.is_special(after):
        return "a burn" if only(after) & view.rules.burn else "a reset"
    if view.is_special(before):
        return "no special"
    return "a higher rank" if after > before else "a lower rank"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=100)
    deals = parser.parse_args().deals
    game = find_game("vandtia")
    players = line_up(game, ["search:playouts=600,trust=1", "expert"])
    choices: Counter[str] = Counter()
    departures: Counter[tuple[str, str]] = Counter()

    def see(table: Any, rules: Any) -> None:
        view = View(table, rules)
        if table.phase != READY or player_to_move(table) or view.stock_size:
            return
        move, table.phase = table.move, PLAY
        if len(view.legal_moves()) > 1:
            choices[situation(view)] += 1
            if move != (proposed := expert.play(view)):
                departures[situation(view), difference(view, proposed, move)] += 1
        table.phase = READY

    Match(game.rulebook.resolve(players=2), players, seed=1).watch(range(deals), see)
    for cards, total in choices.most_common():
        print(f"The other plays from {cards}: {total} choices")
        for (where, instead), times in departures.most_common():
            if where == cards:
                print(f"  {times / total:5.1%}  {instead}")


if __name__ == "__main__":
    main()
