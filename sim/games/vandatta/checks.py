"""Which of Vändåtta's options cannot be played together, and which would change nothing."""

from collections.abc import Iterator

from vandsim.sim.options.kinds import Ranks
from vandsim.sim.options.rulebook import Idle, RuleSet
from vandsim.sim.text.cards import ACE, JOKER, SUITS, any_card_of, card_name
from vandsim.sim.text.errors import refusal
from vandsim.sim.text.language import _, listed

POWERS = ("skip", "reverse", "draw_two")


def most_dealt(rules: RuleSet, decks: int, lowest_rank: int | None = None) -> int:
    """The deal must leave more cards than could be shuffled back, or none might start the pile."""
    kept_ranks = 2 if rules["starter"] == "redraw_special" else 1
    ranks: int = ACE + 1 - (lowest_rank or rules["lowest_rank"])
    return decks * len(SUITS) * (ranks - kept_ranks) - 1


def cards_dealt(rules: RuleSet) -> int:
    return rules.players * int(rules["hand_size"]) - sum(rules.head_starts)


def fewest_decks(rules: RuleSet) -> int:
    return 1 if cards_dealt(rules) <= most_dealt(rules, 1) else 2


def check(rules: RuleSet) -> None:
    _check_ranks(rules)
    _check_deal(rules)
    _check_scoring(rules)


def _check_ranks(rules: RuleSet) -> None:
    if rules["wild"] < rules["lowest_rank"]:
        raise rules.clash(["wild", "lowest_rank"], _("the wild rank would not be in the pack"))
    for power in POWERS:
        if rules["wild"] in rules[power]:
            raise rules.clash([power, "wild"], _("only a regular rank can have that power"))
        for rank, reason in (
            (JOKER, _("this game has no jokers")),
            (ACE, _("only a regular rank can have that power, and the ace is special")),
        ):
            if rank in rules[power]:
                fix = _("Remove {card} from {option}.")
                fix = fix.format(card=card_name(rank), option=rules.pair(power))
                raise rules.clash([power], reason, fix)
    if both := set(rules["skip"]) & set(rules["draw_two"]):
        reason = _("{card} cannot both skip a player and make them draw")
        raise rules.clash(["skip", "draw_two"], reason.format(card=any_card_of(min(both))))


def _check_deal(rules: RuleSet) -> None:
    hand = rules["hand_size"]
    if (head_start := max(rules.head_starts, default=0)) >= hand:
        words = _("A head start of {cards} would leave a player no cards.")
        fix = _("With {option}, {name} is at most {most}.")
        raise refusal(
            words.format(cards=head_start),
            fix.format(option=rules.pair("hand_size"), name="head_start", most=hand - 1),
        )
    dealt, most = cards_dealt(rules), most_dealt(rules, rules["decks"])
    if dealt <= most:
        return
    words = _(
        "Too few cards: the deal for {players} players needs {needed}, but at most {most} can be "
        "dealt from this pack, since more cards than there are {kept} must be left."
    )
    is_special = rules["starter"] == "redraw_special"
    kept = _("special cards") if is_special else _("wild cards")
    choices = ["decks=2"] * (dealt <= most_dealt(rules, 2))
    choices += ["lowest_rank=2"] * (dealt <= most_dealt(rules, rules["decks"], lowest_rank=2))
    if is_special and dealt <= most + rules["decks"] * len(SUITS):
        choices.append(f"starter={rules.rulebook.options['starter'].default}")
    if sum(rules.head_starts) < 0:
        choices.append(_("a {option} nearer to 0").format(option="head_start"))
    else:
        choices.append(f"hand_size={most // rules.players}")
    raise refusal(
        words.format(players=rules.players, needed=dealt, most=most, kept=kept),
        _("Use {choices}.").format(choices=listed([*choices, _("fewer players")], "or")),
    )


def _check_scoring(rules: RuleSet) -> None:
    if rules["out_at"] and rules["target"]:
        raise rules.clash(["target", "out_at"], _("each decides when the game ends"))
    if rules["scoring"] == "collect" and rules["out_at"]:
        raise rules.clash(["scoring", "out_at"], _("the leader would drop out"))
    if rules["scoring"] == "collect" and rules["goal"] == "last_left":
        raise rules.clash(["scoring", "goal"], _("a round would have no points to collect"))
    in_pack = [points for rank, points in rules["points"].items() if rank >= rules["lowest_rank"]]
    for total in ("out_at", "target"):
        if rules[total] and rules["goal"] == "first_out" and not any(in_pack):
            fix = _("Give some ranks points, or use {choice}.").format(choice=f"{total}=0")
            raise rules.clash([total], _("nobody could get there, since every card scores 0"), fix)


def idle(rules: RuleSet) -> Iterator[Idle]:
    for total in ("out_at", "target"):
        if rules[total]:
            yield Idle("rounds", f"{rules.pair(total)} decides when the game ends")
    if rules["goal"] == "last_left":
        yield Idle("points", "goal=last_left scores the order of going out")
    if rules["after_draw"] == "pass":
        yield Idle("max_draws", "with after_draw=pass, one draw ends the turn")
    elif not rules["voluntary_draw"] and not _can_a_draw_free_a_card(rules):
        yield Idle(
            "after_draw", "with voluntary_draw=false, only the drawn card can fit after a draw"
        )
    if not rules["ace_plays_again"]:
        yield Idle("ace_follow", "with ace_plays_again=false, an ace gives no fresh turn")
    if not any(rank >= rules["lowest_rank"] for rank in rules["draw_two"]):
        yield Idle("after_debt", f"with {rules.pair('draw_two')}, there is never a debt")
    if rules.players == 2 and rules["reverse"]:
        yield Idle("reverse", "with two players both ways are the same", rules.text("reverse"))
    for power in POWERS:
        if absent := tuple(rank for rank in rules[power] if rank < rules["lowest_rank"]):
            reason = f"{rules.pair('lowest_rank')} leaves those cards out of the pack"
            yield Idle(power, reason, "" if absent == rules[power] else Ranks().text(absent))


def _can_a_draw_free_a_card(rules: RuleSet) -> bool:
    """Whether a card that could not be laid may be playable once another has been drawn."""
    must_follow = rules["ace_plays_again"] and rules["ace_follow"] == "required"
    limits_aces = must_follow or not rules["ace_then_out"]
    return bool(rules["last_special"] == "forbidden" or limits_aces or rules.code)
