"""What fits on Vändtia's pile, and what burns it: rules 4, 6 and 7, and a table's rule code."""

from vandsim.sim.games.vandtia.cards import ANY_RANK, NO_RANK, at_least, at_most, copies, only
from vandsim.sim.games.vandtia.table import PublicTable, Rules, Table
from vandsim.sim.text.cards import JOKER


def stock_size(game: Table, rules: Rules) -> int:
    return rules.pack_size - game.dealt


def is_covering(game: Table, rules: Rules) -> bool:
    return rules.cover != 0 and game.covering != 0


def public_table(game: Table, rules: Rules) -> PublicTable:
    run, stock = game.run if game.pile else 0, stock_size(game, rules)
    return PublicTable(game.top, run, game.pile, game.burnt, stock, is_covering(game, rules), rules)


def with_play(game: Table, rules: Rules, rank: int, number: int, stock: int) -> PublicTable:
    """The table with these cards laid, and `stock` cards left to draw."""
    run, pile = number + (game.run if rank == game.top else 0), game.pile + copies(rank, number)
    return PublicTable(rank, run, pile, game.burnt, stock, only(rank) & rules.cover != 0, rules)


def accepted_on(rank: int, cards: int, accepted_before: int, rules: Rules) -> int:
    """Rules 4 and 6: equal or higher, or a rank that goes on anything."""
    if cards & rules.reset:
        return ANY_RANK
    if cards & rules.transparent:
        return accepted_before
    if cards & rules.lower:
        blocked = rules.burn if rules.lower_blocks_burn else 0
        return (at_most(rank) | rules.on_anything) & ~blocked
    return at_least(rank) | rules.on_anything


def fits(table: PublicTable, accepts: int, rank: int) -> bool:
    """Whether `rank` goes on a pile that `accepts` some ranks. Any card will do for a cover."""
    usual = table.is_covering or only(rank) & accepts != 0
    if table.rules.has_fits and rank != NO_RANK:
        return bool(table.rules.fits(table, rank, usual))
    return usual


def ranks_that_fit(table: PublicTable, accepts: int) -> int:
    """The mask of the ranks for which `fits` is true."""
    mask = ANY_RANK if table.is_covering else accepts
    if table.rules.has_fits:
        for rank in range(2, JOKER + 1):
            usual = only(rank) & mask != 0
            if bool(table.rules.fits(table, rank, usual)) != usual:
                mask ^= only(rank)
    return mask


def fitting(game: Table, rules: Rules) -> int:
    """The mask of the ranks that may go on the pile now."""
    return ranks_that_fit(public_table(game, rules), game.accepts)


def burns(game: Table, rules: Rules, rank: int, number: int, stock: int) -> bool:
    """Whether these cards would burn the pile. Rule 7: a burn rank does, or four in a run."""
    table, cards = with_play(game, rules, rank, number, stock), copies(rank, number)
    by_quads = rules.quads_burn != 0 and table.run >= 4
    by_pair = cards & rules.pair_burns != 0 and table.run >= 2
    usual = cards & rules.burn != 0 or by_quads or by_pair
    return bool(rules.burns(table, rank, usual)) if rules.has_burns else usual


def put_on_pile(game: Table, rules: Rules, rank: int, number: int) -> None:
    cards = copies(rank, number)
    game.pile += cards
    game.run = number + (game.run if rank == game.top else 0)
    game.top = rank
    game.accepts = accepted_on(rank, cards, game.accepts, rules)


def settle_pile(game: Table, is_burnt: bool, is_picked_up: bool) -> None:
    """A burnt pile leaves the game. Rules 4 and 9: one that is picked up goes to the hand, with
    any card that was tried on it."""
    game.burnt += game.pile if is_burnt else 0
    game.hand[game.seat] += game.pile if is_picked_up else 0
    game.pick_ups += is_picked_up
    game.burns += is_burnt
    if is_burnt or is_picked_up:
        clear_pile(game)


def clear_pile(game: Table) -> None:
    game.pile, game.top, game.accepts = 0, NO_RANK, ANY_RANK
