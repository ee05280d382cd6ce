"""Settling a Vändtia position: defaults for what was left out, and refusal of the impossible."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from vandsim.sim.compiler.structs import Layout
from vandsim.sim.engine.lane import PLAY
from vandsim.sim.engine.seating import IN_ORDER, ring
from vandsim.sim.games.vandtia.cards import copies, only, ranks_of, size, stacked
from vandsim.sim.games.vandtia.checks import pack_size, ranks_with
from vandsim.sim.games.vandtia.memory import unseen_cards
from vandsim.sim.games.vandtia.pile import burns, clear_pile, put_on_pile, stock_size
from vandsim.sim.games.vandtia.table import Rules, Table, encode, weaker_than, weakest
from vandsim.sim.games.vandtia.turns import begin_turn
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.positions.fields import cards_text
from vandsim.sim.positions.position import (
    check_fits_in,
    counts_refusal,
    hand_size_of,
    has,
    known_pile,
)
from vandsim.sim.positions.reading import Said
from vandsim.sim.text.cards import Card, card_name, check_supply
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.spelling import counted


def as_set(cards: Sequence[Card]) -> int:
    return sum(copies(card.rank) for card in cards)


@dataclass(frozen=True)
class Holding:
    """One player's cards. The sizes count the unknown ones too."""

    hand: tuple[Card, ...]
    hand_size: int
    face_up: tuple[Card, ...]
    face_up_size: int
    hidden: int

    @property
    def size(self) -> int:
        return self.hand_size + self.face_up_size + self.hidden


@dataclass(frozen=True)
class Facts:
    options: RuleSet
    holdings: tuple[Holding, ...]
    pile: tuple[Card, ...]
    pile_size: int
    burnt: tuple[Card, ...]
    burnt_size: int
    stock: int
    clockwise: bool
    is_first_turn: bool

    def unknown(self) -> list[int]:
        """The numbers of unknown cards: in the pile, burnt, and face up at each seat."""
        face_up = [each.face_up_size - len(each.face_up) for each in self.holdings]
        return [self.pile_size - len(self.pile), self.burnt_size - len(self.burnt), *face_up]

    def table(self) -> Table:
        rules, seats = encode(self.options, {}), len(self.holdings)
        game = Layout(Table, seats).new(players=IN_ORDER, turns=not self.is_first_turn)
        game.still_in = sum(1 << seat for seat, each in enumerate(self.holdings) if each.size)
        game.following = ring(game.still_in, seats, self.clockwise)
        game.preceding = ring(game.still_in, seats, not self.clockwise)
        game.dealt, game.burnt = rules.pack_size - self.stock, as_set(self.burnt)
        _build_pile(game, rules, self.pile)
        self._seat_players(game, rules)
        begin_turn(game, rules)
        game.phase = PLAY
        if self.is_first_turn:
            _open_play(game, rules)
        return game

    def _seat_players(self, game: Table, rules: Rules) -> None:
        """Any unseen cards will do to hold the places of the unknown ones, until each deal."""
        for seat, each in enumerate(self.holdings):
            game.hand[seat], game.face_up[seat] = as_set(each.hand), as_set(each.face_up)
            game.known[seat] = game.hand[seat] if seat else 0
        spare = ranks_of(unseen_cards(game, rules))
        for seat, each in enumerate(self.holdings):
            for _ in range(each.hand_size - len(each.hand)):
                game.hand[seat] += copies(spare.pop())
            for _ in range(each.hidden):
                game.hidden[seat] = stacked(game.hidden[seat], spare.pop())


def _build_pile(game: Table, rules: Rules, pile: Sequence[Card]) -> None:
    clear_pile(game)
    for index, card in enumerate(pile):
        name = card_name(card.rank)
        if not only(card.rank) & game.accepts:
            raise InputError(
                f"The pile cannot be {cards_text(pile)}: the {name} does not go on "
                f"{cards_text(pile[:index])}. List it from the bottom up, with the top card last."
            )
        is_burnt = burns(game, rules, card.rank, 1, stock_size(game, rules))
        put_on_pile(game, rules, card.rank, 1)
        if is_burnt:
            cause = f"the {name}" if only(card.rank) & rules.burn else f"four {name}s in a run"
            raise InputError(
                f"The pile cannot be {cards_text(pile)}: {cause} would have burnt it. "
                "Give burnt cards with --gone."
            )


def _open_play(game: Table, rules: Rules) -> None:
    """Rule 3 says what must be led, and that nobody holds anything weaker."""
    lead = weakest(game.hand[0], rules)
    if rules.forced_lead:
        game.playable &= only(lead)
    weaker = weaker_than(lead, rules) if rules.weakest_starts else 0
    spare = size(unseen_cards(game, rules) & ~weaker)
    for seat in range(1, game.seats):
        game.lacks[seat] = weaker
        spare -= size(game.hand[seat] - game.known[seat])
        if game.known[seat] & weaker or spare < 0:
            raise InputError(
                f"Somebody holds a weaker card than your {card_name(lead)}, "
                "so the first turn is not yours."
            )


def settle(said: Said, options: RuleSet) -> Facts:
    pile, burnt = known_pile(said) or (), said["gone"] or ()
    named = [*said.cards("hand", "face_up", "known", "gone"), *pile]
    check_supply(named, options["decks"], options["jokers"], suits_matter=False)
    holdings = tuple(_holding(said, options, seat) for seat in range(said.players))
    _check_somebody_is_left(holdings, options)
    pile_size = len(pile) if said["pile_size"] is None else said["pile_size"]
    check_fits_in(pile, pile_size, "The pile")
    shortages = list(_shortages(holdings, options))
    if shortages and said["stock"]:
        raise InputError(f"{shortages[0]}, and it still has {counted(said['stock'], 'card')}.")

    held = sum(each.size for each in holdings)
    left = pack_size(options) - held - pile_size - len(burnt)
    stock = said["stock"]
    if stock is None:
        stock = 0 if shortages else max(left, 0)
    parts = {"with the players": held, "in the pile": pile_size, "gone": len(burnt)}
    parts["in the stock"] = stock
    if stock > left:
        fix = "A player of whom nothing is said has as many cards as were dealt."
        raise counts_refusal(parts, pack_size(options), fix)
    if (burnt or stock < left) and not (ranks_with(options, "burn") or options["quads_burn"]):
        raise counts_refusal(
            parts | {"gone": 0}, pack_size(options), "Under these rules no card leaves the game."
        )
    facts = Facts(
        options,
        holdings,
        pile,
        pile_size,
        burnt,
        burnt_size=len(burnt) + left - stock,
        stock=stock,
        clockwise=said["direction"] != "anticlockwise",
        is_first_turn=bool(said["first_turn"]),
    )
    _check_turn(facts)
    _check_pile(facts)
    return facts


def _holding(said: Said, options: RuleSet, seat: int) -> Holding:
    dealt, subject = options["table_cards"], has(seat, said.players)
    face_up, hidden = said.of("face_up", seat), said.of("hidden", seat)
    if seat:
        hand = said.of("known", seat) or ()
        hand_size = hand_size_of(said, seat, options["hand_size"])
    else:
        hand = said["hand"] or ()
        hand_size = len(hand)
        if not hand and face_up is None and hidden is None:
            raise InputError(
                'Say what you hold, as in --hand "4 9 10". With an empty hand, give --face-up, '
                "or --hidden if those are played too."
            )
        face_up = face_up if hand else face_up or ()
    hidden = dealt if hidden is None else hidden
    if hidden > dealt:
        raise InputError(f"{subject} {hidden} hidden cards, but only {dealt} are dealt.")
    if face_up and hidden < dealt:
        raise InputError(
            f"{subject} face-up cards but only {hidden} of {dealt} hidden cards. "
            "No hidden card is turned until all the face-up cards are played."
        )
    places = len(face_up or () if options["swap_stacking"] == "off" else set(face_up or ()))
    if places > dealt:
        raise InputError(
            f"{subject} {cards_text(face_up)} face up, but there are only {dealt} places for them."
        )
    face_up_size = dealt * (hidden == dealt) if face_up is None else len(face_up)
    return Holding(hand, hand_size, face_up or (), face_up_size, hidden)


def _check_somebody_is_left(holdings: Sequence[Holding], options: RuleSet) -> None:
    out = [seat for seat, each in enumerate(holdings) if not each.size]
    if 0 in out:
        raise InputError("You have no cards, so you are out and have no move to make.")
    if out and (options["goal"] == "first_out" or len(out) == len(holdings) - 1):
        raise InputError(f"{has(out[0], len(holdings))} no cards, so the game is over.")


def _shortages(holdings: Sequence[Holding], options: RuleSet) -> Iterator[str]:
    """Signs that the stock has run out."""
    for seat, each in enumerate(holdings):
        subject = has(seat, len(holdings))
        if each.hand_size < options["hand_size"]:
            yield (
                f"{subject} {counted(each.hand_size, 'card')} in hand, but a hand is refilled to "
                f"{options['hand_size']} while the stock lasts"
            )
        if each.face_up_size < options["table_cards"]:
            yield (
                f"{subject} {counted(each.face_up_size, 'card')} face up, but no table card is "
                "played while the stock lasts"
            )


def _check_pile(facts: Facts) -> None:
    """`_build_pile` checks the cards that are known. This is about those under them."""
    game, rules = facts.table(), encode(facts.options, {})
    unknown = facts.pile_size - len(facts.pile)
    if unknown and not game.pile & ~rules.transparent:
        raise InputError(
            "Name the top of the pile with --top, down to a card that is not transparent."
            if facts.pile
            else "Name the top card of the pile with --top."
        )
    if unknown > size(unseen_cards(game, rules) & ~rules.burn):
        raise InputError(
            f"The pile cannot have {facts.pile_size} cards: too few are left that would not have "
            "burnt it."
        )


def _check_turn(facts: Facts) -> None:
    has_picked_up = any(each.hand_size > facts.options["hand_size"] for each in facts.holdings)
    if facts.is_first_turn and (facts.pile_size or facts.burnt_size or has_picked_up):
        raise InputError(
            "On the first turn the pile is empty, no card is gone and nobody has picked up. "
            "Leave out --first-turn."
        )
    if not facts.clockwise and not ranks_with(facts.options, "reverse"):
        raise InputError(
            "Play cannot go anticlockwise, since no rank reverses it under these rules. "
            "Leave out --direction, and list the opponents in the order in which they play."
        )
