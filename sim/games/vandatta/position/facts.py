"""Settling a Vändåtta position: defaults for what was left out, and refusal of the impossible."""

from collections.abc import Sequence
from dataclasses import dataclass

from vandsim.sim.compiler.structs import Layout
from vandsim.sim.engine.lane import PLAY
from vandsim.sim.engine.seating import IN_ORDER, ring
from vandsim.sim.games.vandatta.cards import (
    ANY_CARD,
    EIGHT,
    NO_CARD,
    Cards,
    card,
    single,
    suit_of,
    text,
    within,
)
from vandsim.sim.games.vandatta.table import Table, encode, set_hand, set_pile
from vandsim.sim.games.vandatta.turns import begin_turn, fitting, openers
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
from vandsim.sim.text.cards import DECK_SIZE, Card, card_name, check_supply
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.spelling import counted


def numbered(given: Card) -> int:
    return card(given.rank, given.suit or 0)


def as_set(cards: Sequence[Card]) -> Cards:
    return sum((single(numbered(each)) for each in cards), Cards(0, 0))


@dataclass(frozen=True)
class Facts:
    options: RuleSet
    hands: tuple[tuple[Card, ...], ...]
    """What is known of each."""
    hand_sizes: tuple[int, ...]
    """0 for a player who has dropped out."""
    pile: tuple[Card, ...]
    """What is known of it, with the top card last."""
    pile_size: int
    stock: int
    called: int | None
    draws: int
    drawn: Card | None
    scores: tuple[int, ...]
    round: int
    """From 1."""
    lead: int

    def unknown(self) -> list[int]:
        """The numbers of unknown cards: in the pile, and in each hand."""
        hands = [size - len(hand) for hand, size in zip(self.hands, self.hand_sizes, strict=True)]
        return [self.pile_size - len(self.pile), *hands]

    def table(self) -> Table:
        rules, seats = encode(self.options, {}), len(self.hands)
        game = Layout(Table, seats).new(players=IN_ORDER, round=self.round - 1, lead=self.lead)
        game.still_in = sum(1 << seat for seat, size in enumerate(self.hand_sizes) if size)
        game.following = ring(game.still_in, seats, True)
        for seat, hand in enumerate(self.hands):
            set_hand(game, rules, seat, as_set(hand))
            game.score[seat] = game.standing[seat] = self.scores[seat]
        set_pile(game, rules, as_set(self.pile))
        game.top = numbered(self.pile[-1])
        game.called = suit_of(game.top) if self.called is None else self.called
        game.fits = fitting(rules, game.top, game.called)
        game.stock_size, game.turn_limit = self.stock, rules.turn_limit
        game.recycled = game.recycled_twice = ANY_CARD
        begin_turn(game, rules, 0)
        game.draws, game.drawn = self.draws, numbered(self.drawn) if self.drawn else NO_CARD
        game.playable, game.phase = openers(game, rules), PLAY
        return game


def settle(said: Said, options: RuleSet) -> Facts:
    if not said["hand"]:
        raise InputError('Say what you hold, as in --hand "8h Ks 4s".')
    if not (pile := known_pile(said)):
        raise InputError("Name the top card of the pile, as in --top 4h.")
    named = [*said.cards("hand", "known", "gone"), *pile]
    check_supply(named, options["decks"], jokers=0, suits_matter=True)
    pile = (*(said["gone"] or ()), *pile)
    scores = tuple(said.of("scores", seat) or 0 for seat in range(said.players))
    draws, drawn = _drawing(said, options)
    sizes = _hand_sizes(said, options, scores, default=len(said["hand"]) - draws)
    pile_size, stock = _pile_and_stock(said, options, pile, sum(sizes))
    facts = Facts(
        options,
        hands=(said["hand"], *(said.of("known", seat) or () for seat in range(1, said.players))),
        hand_sizes=sizes,
        pile=pile,
        pile_size=pile_size,
        stock=stock,
        called=_called(said, pile[-1]),
        draws=draws,
        drawn=drawn,
        scores=scores,
        round=_round(said, options, scores),
        lead=_lead(said, sizes),
    )
    _check_draw_was_allowed(facts)
    return facts


def _called(said: Said, top: Card) -> int | None:
    called: int | None = said["called"]
    if top.rank == EIGHT and called is None:
        raise InputError(
            f"The {card_name(*top)} is on top, so say which suit was called, as in --called spades."
        )
    if top.rank != EIGHT and called is not None:
        raise InputError(
            f"A suit is called only on an 8, but the top card is the {card_name(*top)}. "
            "Leave out --called."
        )
    return called


def _drawing(said: Said, options: RuleSet) -> tuple[int, Card | None]:
    hand, drawn, most = said["hand"], said["drawn"] or (), options["max_draws"]
    draws = len(drawn) if said["draws"] is None else said["draws"]
    if len(drawn) > draws:
        raise InputError(f"--draws is {draws}, but --drawn names {cards_text(drawn)}.")
    if missing := as_set(drawn) - as_set(hand):
        raise InputError(f"You drew {text(missing)}, so list it in --hand too.")
    if most != "unlimited" and draws > most:
        raise InputError(f"You cannot have drawn {draws} cards: a turn allows {most}.")
    if draws >= len(hand):
        raise InputError(
            f"You cannot have drawn {draws} of your {counted(len(hand), 'card')} this turn: "
            "you held at least one before."
        )
    if draws and not drawn and options["after_draw"] == "drawn_card":
        raise InputError("Only the card just drawn may open a play, so name it with --drawn.")
    return draws, drawn[-1] if drawn else None


def _check_draw_was_allowed(facts: Facts) -> None:
    """A card that could not have been laid as one's last is no proof of a draw by choice."""
    if facts.drawn and not facts.options["voluntary_draw"]:
        before = as_set(facts.hands[0]) - as_set([facts.drawn])
        rules = encode(facts.options, {})
        if fitted := within(before, facts.table().fits & ~rules.no_finish):
            raise InputError(
                f"You cannot have drawn: you held {text(fitted)}, and under these rules "
                "whoever can lay must."
            )


def _hand_sizes(
    said: Said, options: RuleSet, scores: Sequence[int], default: int
) -> tuple[int, ...]:
    out_at, sizes = options["out_at"], [len(said["hand"])]
    for seat, score in enumerate(scores):
        subject, is_out = has(seat, said.players), 0 < out_at <= score
        if seat:
            sizes.append(hand_size_of(said, seat, 0 if is_out else default))
        if is_out and sizes[seat]:
            raise InputError(
                f"{subject} cards and {score} points, but a player drops out at {out_at}."
            )
        if not is_out and not sizes[seat]:
            raise InputError(f"{subject} no cards, so the round is over.")
    if not any(sizes[1:]):
        raise InputError(f"Everybody else has reached {out_at} points, so the game is over.")
    return tuple(sizes)


def _pile_and_stock(
    said: Said, options: RuleSet, pile: Sequence[Card], held: int
) -> tuple[int, int]:
    pack, pile_size, stock = DECK_SIZE * options["decks"], said["pile_size"], said["stock"]
    if pile_size is None:
        pile_size = len(pile) if stock is None else max(pack - held - stock, len(pile))
    check_fits_in(pile, pile_size, "The pile")
    stock = max(pack - held - pile_size, 0) if stock is None else stock
    if held + pile_size + stock != pack:
        raise counts_refusal(
            {"in the hands": held, "in the pile": pile_size, "in the stock": stock},
            pack,
            "Check --opponent-hand-size, --pile-size and --stock.",
        )
    return pile_size, stock


def _round(said: Said, options: RuleSet, scores: Sequence[int]) -> int:
    number: int = said["round"] or 1 + any(scores)
    if number == 1 and any(scores):
        raise InputError("Nobody has any points in round 1. Check --round and --scores.")
    if not options["out_at"] and number > options["rounds"]:
        cause = f"There is no round {number}" if said["round"] else "Nobody can have points yet"
        raise InputError(
            f"{cause}: a game is {counted(options['rounds'], 'round')} under these rules. "
            "For a longer one, add --rule rounds=N."
        )
    return number


def _lead(said: Said, sizes: Sequence[int]) -> int:
    lead: int = said["led_by"] or 0
    if lead >= len(sizes) or not sizes[lead]:
        raise InputError(
            f"There is no opponent {lead} in this round to have led it. "
            "In --led-by, 0 is you and 1 is the player on your left."
        )
    return lead
