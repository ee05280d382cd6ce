"""The reference strategies for the plain games. Each is a function of (game, rng) to a move.

In Vändåtta, `ace_follow` and `ace_then_out` can leave a stack of aces as the only legal play. To
both strategies no ace is then playable, so they draw or pass. Only if they may do neither do they
lay the shortest such stack, the first in the order of suits, without using `rng`.
"""

from tests.plain.vandatta import ACE, SUITS


def moves_of(kind, game):
    """Sorted, so that a seeded choice among them can be repeated."""
    return sorted(move for move in game.legal_moves() if move[0] == kind)


# Vändtia


def layable_ranks(game):
    return sorted({rank for _, rank, _ in moves_of("lay", game)})


def plays_of(rank, game):
    """From the fewest cards to the most."""
    return [move for move in moves_of("lay", game) if move[1] == rank]


def turn_or_pick_up(game):
    return (moves_of("turn", game) or moves_of("pick_up", game) or moves_of("pass", game))[0]


def single_takes(game):
    return [move for move in moves_of("take", game) if move[2:] in ((), (1,))]


def lowest(game, rng):
    hand, face_up = game.hands[game.seat], game.face_up[game.seat]
    if game.decision == "swap":
        strongest = sorted(hand + face_up, key=game.strength)[-len(face_up) :]
        return ("swap", tuple(sorted(strongest)))
    if game.decision == "stack":
        return lowest_stack(game) or lowest_exchange(game) or ("stop",)
    if game.decision == "take":
        weakest = min(single_takes(game), key=lambda move: game.strength(move[1]))
        return ("stop",) if moves_of("stop", game) else weakest
    if game.decision == "follow":
        return ("follow", game.followers if game.power(game.laid[-1]) == "ordinary" else 0)
    if game.decision == "cut_in":
        return ("cut_in", True)
    ranks = layable_ranks(game)
    if not ranks:
        return turn_or_pick_up(game)
    rank = min(ranks, key=game.strength)
    return plays_of(rank, game)[-1 if game.power(rank) == "ordinary" else 0]


def lowest_stack(game):
    own = [rank for _, seat, rank in moves_of("stack", game) if seat == game.seat]
    return ("stack", game.seat, min(own, key=game.strength)) if own else None


def lowest_exchange(game):
    alone = [rank for _, _, rank, height in moves_of("exchange", game) if height == 1]
    if not alone:
        return None
    given, taken = max(game.hands[game.seat], key=game.strength), min(alone, key=game.strength)
    return ("exchange", given, taken, 1) if game.strength(given) > game.strength(taken) else None


def random_vandtia(game, rng):
    if game.decision == "swap":
        return ("swap", tuple(sorted(game.face_up[game.seat])))
    if moves_of("stop", game):
        return ("stop",)
    if game.decision == "take":
        return rng.choice(single_takes(game))
    if game.decision == "follow":
        return ("follow", 0)
    if game.decision == "cut_in":
        return ("cut_in", False)
    ranks = layable_ranks(game)
    return plays_of(rng.choice(ranks), game)[0] if ranks else turn_or_pick_up(game)


# Vändåtta


def playable_cards(game):
    """The cards that a reference strategy would open with: a drawn card that fits, or any."""
    cards = [top for _, laid, top in moves_of("lay", game) if len(laid) == 1]
    opens_with_drawn = game.drawn and not game.drew_debt and game.drawn[-1] in cards
    return game.drawn[-1:] if opens_with_drawn else cards


def without_a_playable_card(game):
    if declining := moves_of("draw", game) + moves_of("pass", game):
        return declining[0]
    return min(moves_of("lay", game), key=lambda move: (len(move[1]), move[1][::-1]))


def lay_one(card):
    return ("lay", (card,), card)


def longest_suit(suits, cards):
    """Of `suits`, the one that most of `cards` are in; the first on a tie."""
    held = [suit for _, suit in cards]
    return max(sorted(suits), key=held.count)


def greedy(game, rng):
    hand = game.hands[game.seat]
    if game.decision == "call":
        return ("call", longest_suit(SUITS, [card for card in hand if game.is_regular(card[0])]))
    if game.decision == "call_rank":
        held = [rank for rank, _ in hand]
        return max(moves_of("call_rank", game), key=lambda move: (held.count(move[1]), move[1]))
    playable = playable_cards(game)
    if aces := [card for card in playable if card[0] == ACE]:
        return lay_one(min(aces))
    if regular := [card for card in playable if game.is_regular(card[0])]:
        return greedy_regular_play(game, regular)
    if wild := [card for card in playable if card[0] == game.wild]:
        return lay_one(min(wild))
    return without_a_playable_card(game)


def greedy_regular_play(game, playable):
    hand = game.hands[game.seat]
    held = [rank for rank, _ in hand]
    rank = max((rank for rank, _ in playable), key=lambda rank: (held.count(rank), rank))
    copies = sorted(card for card in hand if card[0] == rank)
    other_ranks = [card for card in hand if card[0] != rank]
    openers = [card for card in playable if card[0] == rank]

    if len(copies) == 1 or not game.may_stack(rank):
        return lay_one((rank, longest_suit([suit for _, suit in openers], other_ranks)))
    top_suits = [
        top[1]
        for index, top in enumerate(copies)
        if any(card in openers for card in copies[:index] + copies[index + 1 :])
    ]
    return ("lay", tuple(copies), (rank, longest_suit(top_suits, other_ranks)))


def random_vandatta(game, rng):
    if game.decision == "call":
        return ("call", rng.choice(SUITS))
    if game.decision == "call_rank":
        return rng.choice(moves_of("call_rank", game))
    playable = playable_cards(game)
    return lay_one(rng.choice(playable)) if playable else without_a_playable_card(game)


STRATEGIES = {
    "vandtia": {"lowest": lowest, "random": random_vandtia},
    "vandatta": {"greedy": greedy, "random": random_vandatta},
}


def play_out(game, strategies, rng):
    """Play to the end, with one strategy a seat."""
    while not game.over:
        game.apply(strategies[game.seat](game, rng))
    return game
