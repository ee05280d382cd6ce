"""A plain game as `advise` is told of it, and its moves as `advise` words them."""

from vandsim.sim.games.registry import find_game
from vandsim.sim.positions.position import position_from
from vandsim.sim.positions.reading import read_position
from vandsim.sim.text.cards import SUIT_NAMES, Card, card_name


def settled(game, rules=None, rule=(), **details):
    """The position, and its rules, without playing anything."""
    said = read_position(find_game(game), None, details)
    rule_set = find_game(game).rulebook.resolve(rules, rule, players=said.players)
    return position_from(said.at_table_of(said.players), rule_set), rule_set


def from_the_mover(game):
    return [(game.seat + step) % game.players for step in range(game.players)]


def vandtia_details(game):
    me, *others = from_the_mover(game)
    is_follow = game.decision == "follow"
    return {
        "hand": game.hands[me] and ranks(game.hands[me]),
        "face_up": ranks(game.face_up[me]),
        "hidden": len(game.hidden[me]),
        "pile": ranks(game.pile),
        "gone": ranks(game.burnt),
        "stock": len(game.stock),
        "opponent_hand_size": [len(game.hands[seat]) for seat in others],
        "opponent_face_up": [ranks(game.face_up[seat]) for seat in others],
        "opponent_hidden": [len(game.hidden[seat]) for seat in others],
        "direction": "clockwise" if game.direction == 1 else "anticlockwise",
        "first_turn": game.turns == 0 and game.decision == "play",
        "cover_due": game.covering and game.decision != "follow",
        "follow_with": ranks(game.pile[-1:] * game.followers) if is_follow else None,
        "laid": len(game.laid) if is_follow else None,
        "cut_in_before": (game.to_move - me) % game.players if game.decision == "cut_in" else None,
    }


def ranks(cards):
    return [Card(rank) for rank in cards]


def vandtia_moves(game):
    """Each move's words, with the one or two plain moves that it stands for."""
    moves = {}
    for move in game.legal_moves():
        if move[0] == "lay":
            moves["lay" + f" {card_name(move[1])}" * move[2]] = [move]
        elif move[0] == "turn":
            moves["take a chance card" if game.stock else "turn a hidden card"] = [move]
        elif move[0] == "follow":
            cards = f" {card_name(game.pile[-1])}" * move[1]
            moves[f"follow with{cards}" if cards else "add nothing"] = [move]
        elif move[0] == "cut_in":
            cards = f" {card_name(game.pile[-1])}" * game.cards_in_play().count(game.pile[-1])
            moves[f"cut in with{cards}" if move[1] else "let the turn go ahead"] = [move]
        elif game.options["pickup_takes_face_up"] and game.on_face_up_cards():
            for take in game.legal_takes():
                cards = f" {card_name(take[1])}" * (take[2:] or [1])[0] if take[1:] else ""
                moves[f"pick up the pile{cards and ' with your'}{cards}"] = [move, take]
        else:
            moves["pick up the pile"] = [move]
    return moves


def vandatta_details(game):
    seats = from_the_mover(game)
    return {
        "hand": suited(game.hands[game.seat]),
        "pile": suited(game.pile),
        "called": None if game.called is None else SUIT_NAMES[game.called],
        "stock": len(game.stock),
        "opponent_hand_size": [len(game.hands[seat]) for seat in seats[1:]],
        "draws": len(game.drawn),
        "drawn": suited(game.drawn[-1:]),
        "scores": [game.totals[seat] for seat in seats],
        "round": game.round + 1,
        "led_by": seats.index(game.lead),
    }


def suited(cards):
    return [Card(*card) for card in cards]


def vandatta_moves(game):
    moves = {}
    for move in game.legal_moves():
        if move[0] != "lay":
            moves["draw a card" if move[0] == "draw" else "pass"] = [move]
            continue
        _, cards, top = move
        under = list(cards)
        under.remove(top)
        if top[0] != 8:
            stack = f"{names(under)} with {names([top])} on top" if under else names([top])
            moves[f"lay {stack}"] = [move]
        elif top == cards[0] and goes_out_on(game, cards):
            moves[f"lay {names(cards)}"] = [move]
        elif top == cards[0]:
            for suit, name in enumerate(SUIT_NAMES):
                moves[f"lay {names(cards)} and call {name}"] = [move, ("call", suit)]
    return moves


def goes_out_on(game, eights):
    nothing_to_draw = not game.stock and game.options["empty_stock"] == "pass"
    is_allowed = game.options["last_special"] == "allowed" or nothing_to_draw
    return is_allowed and len(eights) == len(game.hands[game.seat])


def names(cards):
    return " ".join(card_name(*card) for card in cards)
