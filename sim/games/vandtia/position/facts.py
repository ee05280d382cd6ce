"""A Vändtia position with every count settled, and the table that it makes."""

from collections.abc import Sequence
from dataclasses import dataclass

from vandsim.sim.compiler.structs import Layout
from vandsim.sim.engine.lane import PLAY
from vandsim.sim.engine.seating import IN_ORDER, ring
from vandsim.sim.games.vandtia.between_turns import cutting_cards
from vandsim.sim.games.vandtia.cards import ANY_RANK, copies, only, ranks_of, size, stacked
from vandsim.sim.games.vandtia.memory import unseen_cards
from vandsim.sim.games.vandtia.pile import burns, clear_pile, put_on_pile, stock_size
from vandsim.sim.games.vandtia.set_up import opening_rank, ranks_before
from vandsim.sim.games.vandtia.table import CUT_IN, FOLLOW, STUCK, Rules, Table, encode
from vandsim.sim.games.vandtia.turns import ask_to_play, may_pass
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.positions.fields import leave_out
from vandsim.sim.positions.position import cards_label
from vandsim.sim.text.cards import ACE, Card, card_label
from vandsim.sim.text.errors import refusal
from vandsim.sim.text.language import _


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
    lacks: tuple[int, ...] = ()
    """The ranks that the unknown hand cards cannot have."""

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
    is_cover_due: bool
    follow_with: tuple[Card, ...]
    """What the player may add to a play of `laid` cards, if that is the decision."""
    laid: int
    due_seat: int
    """Whose turn is due. If it is another's, the decision is whether to cut in."""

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
        game.covering, game.due_seat = self.is_cover_due, self.due_seat
        if self.due_seat:
            game.phase, game.playable = CUT_IN, cutting_cards(game, rules)
        elif self.follow_with:
            game.phase, game.playable, game.so_far = FOLLOW, as_set(self.follow_with), self.laid
        else:
            ask_to_play(
                game, rules, _opening_ranks(game, rules) if self.is_first_turn else ANY_RANK
            )
            game.phase = STUCK if may_pass(game, rules) else PLAY
        return game

    def as_seen(self) -> Table:
        """Face-up cards that are not named count as unknown ones in hand, or as hidden."""
        game = self.table()
        for seat, each in enumerate(self.holdings):
            if seat and each.face_up_size > len(each.face_up):
                game.hand[seat] += copies(ACE, each.face_up_size - len(each.face_up))
                game.lacks[seat] = 0
        if self.holdings[0].face_up_size > len(self.holdings[0].face_up):
            game.hidden[0] = stacked(game.hidden[0], ACE)
        return game

    def _seat_players(self, game: Table, rules: Rules) -> None:
        """Any unseen cards will do to hold the places of the unknown ones, until each deal."""
        for seat, each in enumerate(self.holdings):
            game.hand[seat], game.face_up[seat] = as_set(each.hand), as_set(each.face_up)
            game.known[seat] = game.hand[seat] if seat else 0
            game.lacks[seat] = sum(map(only, each.lacks))
        spare = ranks_of(unseen_cards(game, rules))
        for seat, each in enumerate(self.holdings):
            for _card in range(each.hand_size - len(each.hand)):
                game.hand[seat] += copies(spare.pop())
            for _card in range(each.hidden):
                game.hidden[seat] = stacked(game.hidden[seat], spare.pop())


def _build_pile(game: Table, rules: Rules, pile: Sequence[Card]) -> None:
    """Rule code may have gone by facts that have changed since, so its piles are taken on trust."""
    clear_pile(game)
    for index, card in enumerate(pile):
        name, rank, whole = card_label(card.rank), card.rank, cards_label(pile)
        is_free = rules.has_fits or rank == game.top or (index and only(game.top) & rules.cover)
        if not (is_free or only(rank) & game.accepts):
            text = _(
                "The pile cannot be {pile}: the {card} does not go on {under}. "
                "List it from the bottom up, with the top card last."
            )
            raise refusal(text.format(pile=whole, card=name, under=cards_label(pile[:index])))
        if not rules.has_burns and burns(game, rules, rank, 1, stock_size(game, rules)):
            if only(rank) & rules.burn:
                text = _("The pile cannot be {pile}: the {card} would have burnt it.")
            elif only(rank) & rules.pair_burns:
                text = _("The pile cannot be {pile}: two {card}s in a run would have burnt it.")
            else:
                text = _("The pile cannot be {pile}: four {card}s in a run would have burnt it.")
            raise refusal(text.format(pile=whole, card=name))
        put_on_pile(game, rules, rank, 1)


def _opening_ranks(game: Table, rules: Rules) -> int:
    """Rule 3 says what may be led, and that nobody holds anything weaker."""
    lead = opening_rank(game.hand[0], rules)
    weaker = ranks_before(lead, rules) if rules.weakest_starts else 0
    spare = size(unseen_cards(game, rules) & ~weaker)
    for seat in range(1, game.seats):
        game.lacks[seat] |= weaker
        spare -= size(game.hand[seat] - game.known[seat])
        if game.known[seat] & weaker or spare < 0:
            text = _("Somebody holds a weaker card than your {card}, so you do not start.")
            raise refusal(text.format(card=card_label(lead)), leave_out("--first-turn"))
    return only(lead) if rules.forced_lead else ANY_RANK
