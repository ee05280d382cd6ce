"""Which of Vändtia's options cannot be played together, and which would change nothing."""

from collections.abc import Iterator
from itertools import combinations

from vandsim.sim.options.kinds import Ranks
from vandsim.sim.options.rulebook import Idle, RuleSet
from vandsim.sim.text.cards import DECK_SIZE, JOKER, RANK_NAMES, any_card_of, card_name
from vandsim.sim.text.errors import refusal
from vandsim.sim.text.language import _, listed

SPECIAL = ("transparent", "reset", "burn")
"""The powers that make a rank stronger than the ordinary ones, weakest first."""
POWERS = ("reset", "burn", "transparent", "lower")
TURN_EFFECTS = ("skip", "reverse", "play_again", "cover")
MOST_HIDDEN = 6


def cards_dealt(rules: RuleSet) -> int:
    each: int = rules["hand_size"] + 2 * rules["table_cards"]
    return rules.players * each - sum(rules.head_starts)


def fewest_decks(rules: RuleSet) -> int:
    return 1 if cards_dealt(rules) <= DECK_SIZE else 2


def pack_size(rules: RuleSet) -> int:
    return int(DECK_SIZE * rules["decks"] + rules["jokers"])


def ranks_in_pack(rules: RuleSet) -> set[int]:
    return {rank for rank in RANK_NAMES if rank != JOKER or rules["jokers"]}


def ranks_with(rules: RuleSet, name: str) -> set[int]:
    """The ranks in the pack that the option `name` covers, listed or not."""
    if rules[name] == "all":
        return ranks_in_pack(rules)
    if rules[name] == "auto":
        return ranks_with_any(rules, *SPECIAL)
    ranks = set(rules[name])
    if name == "transparent" and JOKER not in rules["reset"] + rules["burn"]:
        ranks.add(JOKER)
    return ranks & ranks_in_pack(rules)


def strength_order(rules: RuleSet) -> list[int]:
    """The ranks in the pack, weakest first."""
    special = [rank for power in SPECIAL for rank in sorted(ranks_with(rules, power))]
    return [*sorted(ranks_in_pack(rules) - set(special)), *special]


def opening_order(rules: RuleSet) -> list[int]:
    """The ranks in the pack, weakest first for the opening."""
    if rules["opening_order"] == "strength":
        return strength_order(rules)
    place_of_two = 2 if rules["opening_order"] == "two_low" else JOKER - 0.5
    return sorted(ranks_in_pack(rules), key=lambda rank: place_of_two if rank == 2 else rank)


def runs_burn(rules: RuleSet) -> bool:
    return bool(rules["quads_burn"] or ranks_with(rules, "pair_burns"))


def can_burn(rules: RuleSet) -> bool:
    return bool(ranks_with(rules, "burn") or runs_burn(rules) or "burns" in rules.functions)


def check(rules: RuleSet) -> None:
    _check_deal(rules)
    if JOKER in rules["lower"]:
        fix = _("Remove {card} from {option}.").format(card=card_name(JOKER), option="lower")
        raise rules.clash(["lower"], _("a joker has no rank to go under"), fix)
    for first, second in combinations(POWERS, 2):
        _check_one_power(rules, first, second)
    if ranks_with(rules, "no_finish") == ranks_in_pack(rules):
        raise rules.clash(["no_finish"], _("nobody could go out"))
    if rules["no_finish_burn"] and ranks_in_pack(rules) == ranks_with_any(
        rules, "no_finish", "burn"
    ):
        raise rules.clash(["no_finish_burn", "burn", "no_finish"], _("nobody could go out"))
    if rules["starter_card"] and rules["opening"] in ("lowest_card", "lowest_all"):
        openings = listed(["opening=lowest_holder", "opening=dealer_left"], "or")
        raise rules.clash(
            ["starter_card", "opening"],
            _("the card that must be led might not fit"),
            _("With {option}, use {choice}.").format(option="starter_card=true", choice=openings),
        )
    if rules["refill_follows"] and rules["refill"] == "turn_end":
        reason = _("the refill would come too late to follow with")
        raise rules.clash(["refill_follows", "refill"], reason)


def ranks_with_any(rules: RuleSet, *names: str) -> set[int]:
    return set().union(*(ranks_with(rules, name) for name in names))


def _check_deal(rules: RuleSet) -> None:
    hidden = rules["table_cards"]
    for head_start in rules.head_starts:
        if not 0 <= hidden - head_start <= MOST_HIDDEN:
            words = _(
                "A head start of {cards} would leave {left} hidden cards, and a player has 0 to "
                "{most}."
            )
            span = _("{low} to {high}").format(low=hidden - MOST_HIDDEN, high=hidden)
            raise refusal(
                words.format(cards=head_start, left=hidden - head_start, most=MOST_HIDDEN),
                _("With {option}, use {choice}.").format(
                    option=rules.pair("table_cards"), choice=f"head_start={span}"
                ),
            )
    needed = cards_dealt(rules)
    if needed > pack_size(rules):
        words = _(
            "Too few cards: the deal for {players} players needs {needed}, but the pack has {pack}."
        )
        choices = ["decks=2"] * (needed <= 2 * DECK_SIZE + rules["jokers"]) + [_("fewer players")]
        choices += [_("a smaller {option}").format(option=n) for n in ("hand_size", "table_cards")]
        raise refusal(
            words.format(players=rules.players, needed=needed, pack=pack_size(rules)),
            _("Use {choices}.").format(choices=listed(choices, "or")),
        )


def _check_one_power(rules: RuleSet, held: str, wanted: str) -> None:
    if held in rules.chosen and wanted not in rules.chosen:
        held, wanted = wanted, held
    if both := set(rules[held]) & set(rules[wanted]):
        rest = Ranks().text(tuple(rank for rank in rules[held] if rank not in both))
        fix = _("Clear that with {choice}, or choose another rank for {option}.")
        raise rules.clash(
            [held, wanted],
            _("{card} cannot have both powers").format(card=any_card_of(min(both))),
            fix.format(choice=f"{held}={rest}", option=wanted),
        )


def idle(rules: RuleSet) -> Iterator[Idle]:
    """One entry at most for each option that has no effect at all."""
    for name, ranks, reason in _idle_ranks(rules):
        if not isinstance(rules[name], str) and (covered := ranks & set(rules[name])):
            yield Idle(name, reason, Ranks().text(tuple(sorted(covered))))
    reasons: dict[str, str] = {}
    for is_so, names, reason in (*_idle_at_set_up(rules), *_idle_in_play(rules)):
        reasons = dict.fromkeys(names.split() if is_so else (), reason) | reasons
    yield from (Idle(name, reason) for name, reason in reasons.items())


def _idle_ranks(rules: RuleSet) -> Iterator[tuple[str, set[int], str]]:
    """Each rank list, with the ranks that would do nothing in it."""
    if rules["jokers"]:
        yield "transparent", {JOKER}, "jokers are transparent already"
    else:
        for name in (
            *POWERS,
            *TURN_EFFECTS,
            "no_finish",
            "on_anything",
            "lay_singly",
            "pair_burns",
        ):
            yield name, {JOKER}, "the pack has no jokers (add some with jokers=2)"
    burning = set() if "burns" in rules.functions else ranks_with(rules, "burn")
    for name in TURN_EFFECTS:
        yield name, burning, "a play that burns the pile does nothing else"
    yield "pair_burns", burning, "one such card burns the pile already"
    for name in ("play_again", "cover"):
        again = ranks_with(rules, name) - burning
        yield "skip", again, f"{name} gives the same player another turn, so nobody is skipped"
    yield "play_again", ranks_with(rules, "cover") - burning, "cover gives another turn already"
    if rules.players == 2:
        yield "reverse", ranks_in_pack(rules) - burning, "with two players both ways are the same"


Reasons = Iterator[tuple[object, str, str]]
"""Whether something is so, the options that then have no effect, and why."""


def _idle_at_set_up(rules: RuleSet) -> Reasons:
    yield (
        not rules["table_cards"],
        "swap swap_stacking swap_again face_up_singly hand_with_face_up pickup_takes_face_up",
        "with table_cards=0 there are no face-up cards",
    )
    yield rules["swap_stacking"] == "off", "swap_again", "it needs swap_stacking=own or any"
    yield (
        rules["opening"] == "dealer_left",
        "opening_order opening_tie",
        "with opening=dealer_left the cards do not decide who starts",
    )
    is_same = opening_order(rules) == strength_order(rules)
    yield is_same, "opening_order", "that is the order of strength already"
    yield (
        cards_dealt(rules) == pack_size(rules),
        "chance_card chance_on_empty starter_card refill refill_follows",
        "the deal uses the whole pack and leaves no stock",
    )


def _idle_in_play(rules: RuleSet) -> Reasons:
    pack, burning, code = ranks_in_pack(rules), ranks_with(rules, "burn"), rules.functions
    anywhere = ranks_with(rules, "on_anything")
    all_fit = pack == anywhere and "fits" not in code
    yield not rules["lower"], "lower_blocks_burn", "there is no lower rank (add one with lower=7)"
    yield not burning, "lower_blocks_burn", "there is no burn rank"
    yield anywhere == ranks_with_any(rules, *SPECIAL), "on_anything", "those go on anything already"
    yield (
        not can_burn(rules),
        "burn_plays_again no_finish_burn",
        "with no burn rank and quads_burn=false, nothing burns",
    )
    yield not (runs_burn(rules) or "burns" in code), "cut_in", "no run burns with quads_burn=false"
    yield (
        burning == pack and not code,
        "quads_burn voluntary_pickup cut_in",
        "every card burns the pile",
    )
    yield rules.players == 2, "goal", "with two players, the first one out leaves only one"
    yield (
        all_fit and rules["chance_card"] == "when_stuck",
        "chance_card",
        "every card goes on anything, so nobody is stuck",
    )
    yield (
        all_fit and not rules["voluntary_pickup"],
        "pickup_takes_face_up",
        "every card goes on anything, so nobody is stuck",
    )
    yield rules["chance_card"] == "off", "chance_on_empty", "it needs chance_card=any_time"
    yield (
        rules["chance_card"] == "when_stuck" and "fits" not in code,
        "chance_on_empty",
        "nobody is stuck on an empty pile (try chance_card=any_time)",
    )
    yield (
        ranks_with(rules, "lay_singly") == pack,
        "face_up_singly hand_with_face_up refill_follows effects_per",
        "with lay_singly=all every play is one card",
    )
    acting = ranks_with_any(rules, "skip", *["reverse"] * (rules.players > 2)) - burning
    yield not acting, "effects_per", "no rank skips or reverses (add one with skip=8)"
