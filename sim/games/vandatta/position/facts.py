"""Settling a Vändåtta position: defaults for what was left out, and refusal of the impossible."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from vandsim.sim.compiler.structs import Layout
from vandsim.sim.engine.lane import PLAY
from vandsim.sim.engine.seating import IN_ORDER, ring, with_entry
from vandsim.sim.games.vandatta.cards import (
    ACES,
    NO_CARD,
    mask_of_ranks,
    size,
    suit_mask,
    suit_of,
    text,
    within,
)
from vandsim.sim.games.vandatta.drawing import put_in_stock
from vandsim.sim.games.vandatta.position.dealer import loose_cards, with_more
from vandsim.sim.games.vandatta.position.turn import Turn, as_set, numbered, settle_turn
from vandsim.sim.games.vandatta.table import (
    Rules,
    Table,
    encode,
    hand_of,
    in_pack,
    pack_size,
    set_hand,
    set_pile,
)
from vandsim.sim.games.vandatta.turns import (
    all_by_rule_code,
    fitting_on_call,
    offer_play,
    public_table,
)
from vandsim.sim.options.kinds import amount_in_words
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.positions.fields import check, leave_out
from vandsim.sim.positions.position import (
    cards_label,
    check_fits_in,
    check_is_seated,
    check_lacks,
    counts_refusal,
    hand_size_of,
    has,
    known_pile,
    no_reversing,
)
from vandsim.sim.positions.reading import Said
from vandsim.sim.text.cards import Card, check_supply, read_cards
from vandsim.sim.text.errors import refusal
from vandsim.sim.text.language import _


@dataclass(frozen=True)
class Facts:
    options: RuleSet
    hands: tuple[tuple[Card, ...], ...]
    """What is known of each."""
    hand_sizes: tuple[int, ...]
    """0 for a player who is out of this round, or has dropped out."""
    lacks: tuple[int, ...]
    """For each hand, a mask of what its unknown cards cannot be."""
    gone_out: tuple[int, ...]
    """The seats that are out of this round, in the order in which they went."""
    pile: tuple[Card, ...]
    """What is known of it, with the top card last."""
    pile_size: int
    stock: int
    turn: Turn
    is_clockwise: bool
    scores: tuple[int, ...]
    round: int
    """From 1."""
    lead: int

    def unknown(self) -> list[int]:
        """The numbers of unknown cards: in the pile, and in each hand."""
        hands = [held - len(hand) for hand, held in zip(self.hands, self.hand_sizes, strict=True)]
        return [self.pile_size - len(self.pile), *hands]

    def table(self) -> Table:
        rules, seats = encode(self.options, {}), len(self.hands)
        game = Layout(Table, seats).new(players=IN_ORDER, round=self.round - 1, lead=self.lead)
        self._seat_players(game, rules)
        set_pile(game, rules, as_set(self.pile))
        game.top, turn = numbered(self.pile[-1]), self.turn
        game.called = suit_of(game.top) if turn.called is None else turn.called
        game.called_rank, game.debt, game.turn_kind = turn.called_rank, turn.debt, turn.kind
        game.fits = fitting_on_call(rules, game.top, game.called, game.called_rank)
        game.stock_size = self.stock
        game.recycled = game.recycled_twice = rules.pack
        game.draws, game.drawn = turn.draws, numbered(turn.drawn) if turn.drawn else NO_CARD
        offer_play(game, rules)
        game.phase = PLAY
        return game

    def as_seen(self) -> Table:
        """Any unseen cards will do to give the hands their sizes, and to make a stock."""
        game, rules = self.table(), encode(self.options, {})
        game.stock_size = 0
        put_in_stock(game, loose_cards(game, rules))
        for seat, number in enumerate(self.unknown()[1:]):
            set_hand(game, rules, seat, with_more(game, hand_of(game, rules, seat), number))
        game.stock_size = self.stock
        return game

    def _seat_players(self, game: Table, rules: Rules) -> None:
        for seat, hand in enumerate(self.hands):
            set_hand(game, rules, seat, as_set(hand))
            game.lacks[seat] = self.lacks[seat]
            game.score[seat] = game.standing[seat] = self.scores[seat]
            if self.hand_sizes[seat]:
                game.still_in |= 1 << seat
            elif seat in self.gone_out:
                game.out_before = with_entry(game.out_before, seat, self.gone_out.index(seat))
            else:
                game.dropped |= 1 << seat
        game.anticlockwise = int(not self.is_clockwise)
        game.following = ring(game.still_in, game.seats, self.is_clockwise)


def has_set_rounds(options: RuleSet) -> bool:
    """Whether the game ends after `rounds`, rather than at some total."""
    return not (options["out_at"] or options["target"])


def settle(said: Said, options: RuleSet) -> Facts:
    if not said["hand"]:
        raise refusal(_("Say what you hold in your hand."))
    if not (pile := known_pile(said)):
        raise refusal(_("Name the top card of the pile."))
    _check_cards([*said.cards("hand", "known", "gone"), *pile], options)
    pile = (*(said["gone"] or ()), *pile)
    scores = tuple(said.of("scores", seat) or 0 for seat in range(said.players))
    turn = settle_turn(said, options, pile[-1])
    sizes = _hand_sizes(said, options, scores, default=len(said["hand"]) - turn.draws)
    gone_out = _gone_out(said, options, scores, sizes)
    pile_size, stock = _pile_and_stock(said, options, pile, sum(sizes))
    facts = Facts(
        options,
        hands=(said["hand"], *(said.of("known", seat) or () for seat in range(1, said.players))),
        hand_sizes=sizes,
        lacks=tuple(_lacks(said, seat) for seat in range(said.players)),
        gone_out=gone_out,
        pile=pile,
        pile_size=pile_size,
        stock=stock,
        turn=turn,
        is_clockwise=_is_clockwise(said, options),
        scores=scores,
        round=_round(said, options, scores),
        lead=_lead(said, sizes, gone_out),
    )
    _check_draw_was_allowed(facts)
    _check_lacks(facts)
    return _without_lapsed_debt(said, facts)


def _check_cards(cards: Sequence[Card], options: RuleSet) -> None:
    check_supply(cards, options["decks"], jokers=0, suits_matter=True)
    if absent := [each for each in cards if each.rank < options["lowest_rank"]]:
        words = _("The pack has no {cards} under these rules.")
        raise refusal(words.format(cards=cards_label(absent)), check(options.pair("lowest_rank")))


def _lacks(said: Said, seat: int) -> int:
    suits, ranks = said.of("lacks", seat) or ((), ())
    return sum(map(suit_mask, suits)) | mask_of_ranks(ranks)


def _check_lacks(facts: Facts) -> None:
    rules = encode(facts.options, {})
    named = as_set([*facts.pile, *(each for hand in facts.hands for each in hand)])
    loose = in_pack(rules, rules.pack, rules.pack) - named
    check_lacks(facts.lacks, facts.unknown()[1:], lambda mask: size(within(loose, ~mask)))


def _is_clockwise(said: Said, options: RuleSet) -> bool:
    if said["direction"] == "anticlockwise" and not options["reverse"]:
        raise no_reversing(options)
    return bool(said["direction"] != "anticlockwise")


def _without_lapsed_debt(said: Said, facts: Facts) -> Facts:
    if facts.stock or (facts.options["empty_stock"] == "reshuffle" and facts.pile_size > 1):
        return facts
    if said["debt"]:
        raise refusal(_("With nothing to draw, a debt lapses."), leave_out("--debt"))
    return replace(facts, turn=replace(facts.turn, debt=0))


def _check_draw_was_allowed(facts: Facts) -> None:
    """A card that the rest of the hand may have forbidden is no proof of a draw by choice."""
    if facts.turn.drawn and not facts.options["voluntary_draw"]:
        before = as_set(facts.hands[0]) - as_set([facts.turn.drawn])
        game, rules = facts.table(), encode(facts.options, {})
        fits = all_by_rule_code(public_table(game, rules), game.fits)
        if fitted := within(before, fits & ~rules.no_finish & ~(ACES * rules.limits_aces)):
            words = _(
                "You cannot have drawn: you held {cards}, and under these rules whoever can lay "
                "must."
            )
            raise refusal(words.format(cards=cards_label(read_cards(text(fitted)))))


def _hand_sizes(
    said: Said, options: RuleSet, scores: Sequence[int], default: int
) -> tuple[int, ...]:
    out_at, sizes = options["out_at"], [len(said["hand"])]
    for seat, score in enumerate(scores):
        subject, has_dropped = has(seat, said.players), 0 < out_at <= score
        has_gone = seat in (said["gone_out"] or ())
        if seat:
            sizes.append(hand_size_of(said, seat, 0 if has_dropped or has_gone else default))
        if 0 < options["target"] <= score:
            words = _("{who_has} {score} points, so the game ended at {limit}.")
            raise refusal(words.format(who_has=subject, score=score, limit=options["target"]))
        if has_dropped and (sizes[seat] or has_gone):
            words = _("{who_has} cards and {score} points, but a player drops out at {limit}.")
            raise refusal(words.format(who_has=subject, score=score, limit=out_at))
        if has_gone and sizes[seat]:
            words = _("{who_has} cards, but is said to be out of this round.")
            raise refusal(words.format(who_has=subject), check("--gone-out"))
        if not has_dropped and not sizes[seat] and options["goal"] == "first_out":
            raise refusal(_("{who_has} no cards, so the round is over.").format(who_has=subject))
    if all(0 < out_at <= score for score in scores[1:]):
        words = _("Everybody else has reached {limit} points, so the game is over.")
        raise refusal(words.format(limit=out_at))
    if not any(sizes[1:]):
        raise refusal(_("Nobody else has any cards, so the round is over."))
    return tuple(sizes)


def _gone_out(
    said: Said, options: RuleSet, scores: Sequence[int], sizes: Sequence[int]
) -> tuple[int, ...]:
    """Those who are not named went out after those who are, in the order of their seats."""
    named = said["gone_out"] or ()
    check_is_seated(max(named, default=0), said.players, "--gone-out")
    in_game = [seat for seat, score in enumerate(scores) if not 0 < options["out_at"] <= score]
    return (*named, *(seat for seat in in_game if not sizes[seat] and seat not in named))


def _pile_and_stock(
    said: Said, options: RuleSet, pile: Sequence[Card], held: int
) -> tuple[int, int]:
    pack, pile_size, stock = pack_size(encode(options, {})), said["pile_size"], said["stock"]
    if pile_size is None:
        pile_size = len(pile) if stock is None else max(pack - held - stock, len(pile))
    check_fits_in(pile, pile_size, _("The pile"))
    stock = max(pack - held - pile_size, 0) if stock is None else stock
    if held + pile_size + stock != pack:
        raise counts_refusal(
            {_("in the hands"): held, _("in the pile"): pile_size, _("in the stock"): stock},
            pack,
            _("Check the sizes of the hands, the pile and the stock."),
        )
    return pile_size, stock


def _round(said: Said, options: RuleSet, scores: Sequence[int]) -> int:
    number: int = said["round"] or 1 + any(scores)
    if number == 1 and any(scores):
        raise refusal(_("Nobody has any points in round 1."), check("--round", "--scores"))
    if has_set_rounds(options) and number > options["rounds"]:
        words = _("Nobody can have points yet: a game is {rounds} under these rules.")
        if said["round"]:
            words = _("There is no round {number}: a game is {rounds} under these rules.")
        raise refusal(
            words.format(number=number, rounds=amount_in_words(options["rounds"], "round")),
            _("For a longer one, add {flag}.").format(flag="--rule rounds=N"),
        )
    return number


def _lead(said: Said, sizes: Sequence[int], gone_out: Sequence[int]) -> int:
    lead: int = said["led_by"] or 0
    if lead >= len(sizes) or not (sizes[lead] or lead in gone_out):
        words = _(
            "There is no opponent {number} in this round to have led it. "
            "You are 0, and 1 is the player on your left."
        )
        raise refusal(words.format(number=lead), check("--led-by"))
    return lead
