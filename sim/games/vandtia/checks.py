"""Which of Vändtia's options cannot be played together, and which would change nothing."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any

from vandsim.sim.options.kinds import Ranks
from vandsim.sim.options.rulebook import Idle, RuleSet
from vandsim.sim.text.cards import DECK_SIZE, JOKER, RANK_NAMES, card_name
from vandsim.sim.text.errors import InputError

POWERS = ("reset", "burn", "transparent", "lower")
TURN_EFFECTS = ("skip", "reverse", "play_again")


def cards_dealt(options: Mapping[str, Any], players: int) -> int:
    return players * int(options["hand_size"] + 2 * options["table_cards"])


def fewest_decks(options: Mapping[str, Any], players: int) -> int:
    return 1 if cards_dealt(options, players) <= DECK_SIZE else 2


def pack_size(rules: RuleSet) -> int:
    return int(DECK_SIZE * rules["decks"] + rules["jokers"])


def ranks_in_pack(rules: RuleSet) -> set[int]:
    return {rank for rank in RANK_NAMES if rank != JOKER or rules["jokers"]}


def ranks_with(rules: RuleSet, name: str) -> set[int]:
    """The ranks in the pack that the option `name` covers, listed or not."""
    ranks = set(rules[name])
    if name == "transparent" and JOKER not in rules["reset"] + rules["burn"]:
        ranks.add(JOKER)
    return ranks & ranks_in_pack(rules)


def check(rules: RuleSet) -> None:
    _check_deal(rules)
    if JOKER in rules["lower"]:
        raise InputError("A joker (X) cannot be a lower rank. Remove X from lower.")
    for first, second in combinations(POWERS, 2):
        _check_one_power(rules, first, second)
    if ranks_with(rules, "no_finish") == ranks_in_pack(rules):
        raise InputError("no_finish has every rank, so nobody could go out. Remove some.")


def _check_deal(rules: RuleSet) -> None:
    needed = cards_dealt(rules.values, rules.players)
    if needed > pack_size(rules):
        two_would_do = needed <= 2 * DECK_SIZE + rules["jokers"]
        raise InputError(
            f"Too few cards: the deal for {rules.players} players needs {needed}, but the pack "
            f"has {pack_size(rules)}. Use {'decks=2, ' if two_would_do else ''}fewer players, "
            "or a smaller hand_size or table_cards."
        )


def _check_one_power(rules: RuleSet, held: str, wanted: str) -> None:
    if held in rules.chosen and wanted not in rules.chosen:
        held, wanted = wanted, held
    if both := set(rules[held]) & set(rules[wanted]):
        rest = Ranks().text(tuple(rank for rank in rules[held] if rank not in both))
        raise InputError(
            f"{card_name(min(both))} is already a {held} rank, so it cannot also be a {wanted} "
            f"rank. Clear that with {held}={rest}, or choose another rank for {wanted}."
        )


def idle(rules: RuleSet) -> Iterator[Idle]:
    for name, ranks, reason in _idle_ranks(rules):
        if covered := tuple(sorted(ranks & set(rules[name]))):
            yield Idle(name, reason, Ranks().text(covered))
    yield from _idle_options(rules)


def _idle_ranks(rules: RuleSet) -> Iterator[tuple[str, set[int], str]]:
    """Each rank list, with the ranks that would do nothing in it."""
    if rules["jokers"]:
        yield "transparent", {JOKER}, "jokers are transparent already"
    else:
        for name in (*POWERS, *TURN_EFFECTS, "no_finish"):
            yield name, {JOKER}, "the pack has no jokers (add some with jokers=2)"
    burning = ranks_with(rules, "burn")
    for name in TURN_EFFECTS:
        yield name, burning, "a play that burns the pile does nothing else"
    again = ranks_with(rules, "play_again") - burning
    yield "skip", again, "play_again gives the same player another turn, so nobody is skipped"
    if rules.players == 2:
        yield "reverse", ranks_in_pack(rules) - burning, "with two players both ways are the same"


def _idle_options(rules: RuleSet) -> Iterator[Idle]:
    burning = ranks_with(rules, "burn")
    if not rules["lower"]:
        yield Idle("lower_blocks_burn", "there is no lower rank (add one with lower=7)")
    elif not burning:
        yield Idle("lower_blocks_burn", "there is no burn rank")
    if not burning and not rules["quads_burn"]:
        yield Idle("burn_plays_again", "with no burn rank and quads_burn=false, nothing burns")
    if burning == ranks_in_pack(rules):
        yield Idle("quads_burn", "every card burns the pile")
        yield Idle("voluntary_pickup", "every card burns the pile")
    if rules.players == 2:
        yield Idle("goal", "with two players, the first one out leaves only one")
    all_fit = ranks_in_pack(rules) == set().union(*(ranks_with(rules, p) for p in POWERS[:3]))
    if cards_dealt(rules.values, rules.players) == pack_size(rules):
        yield Idle("chance_card", "the deal uses the whole pack and leaves no stock")
    elif all_fit and rules["chance_card"] == "when_stuck":
        yield Idle("chance_card", "every card goes on anything, so nobody is stuck")
    if all_fit and not rules["voluntary_pickup"]:
        yield Idle("pickup_takes_face_up", "every card goes on anything, so nobody is stuck")
