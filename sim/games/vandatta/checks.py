"""Which of Vändåtta's options cannot be played together, and which would change nothing."""

from collections.abc import Iterator

from vandsim.sim.options.kinds import Ranks
from vandsim.sim.options.rulebook import Idle, RuleSet
from vandsim.sim.text.cards import ACE, JOKER, SUITS, card_name
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.spelling import counted

POWERS = ("skip", "reverse", "draw_two")


def most_dealt(rules: RuleSet, decks: int) -> int:
    """The deal must leave more cards than could be shuffled back, or none might start the pile."""
    kept_ranks = 2 if rules["starter"] == "redraw_special" else 1
    ranks: int = ACE + 1 - rules["lowest_rank"]
    return decks * len(SUITS) * (ranks - kept_ranks) - 1


def cards_dealt(rules: RuleSet) -> int:
    return rules.players * int(rules["hand_size"]) - sum(rules.head_starts)


def fewest_decks(rules: RuleSet) -> int:
    return 1 if cards_dealt(rules) <= most_dealt(rules, 1) else 2


def check(rules: RuleSet) -> None:
    _check_ranks(rules)
    _check_deal(rules)
    _check_scoring(rules)


def _said(rules: RuleSet, name: str) -> str:
    return f"{name}={rules.text(name)}"


def _refusal(rules: RuleSet, first: str, second: str, reason: str) -> InputError:
    return InputError(
        f"{_said(rules, first)} cannot be played with {_said(rules, second)}: {reason}. "
        "Change one of them."
    )


def _check_ranks(rules: RuleSet) -> None:
    if rules["wild"] < rules["lowest_rank"]:
        raise _refusal(rules, "wild", "lowest_rank", "the wild rank would not be in the pack")
    for power in POWERS:
        if rules["wild"] in rules[power]:
            raise _refusal(rules, power, "wild", "only a regular rank can have that power")
        if JOKER in rules[power]:
            raise InputError(f"{_said(rules, power)}: this game has no jokers. Remove X.")
        if ACE in rules[power]:
            raise InputError(
                f"{_said(rules, power)}: only a regular rank can have that power, and the ace is "
                "special. Remove A."
            )
    if both := set(rules["skip"]) & set(rules["draw_two"]):
        reason = f"the {card_name(min(both))} cannot both skip a player and make them draw"
        raise _refusal(rules, "skip", "draw_two", reason)


def _check_deal(rules: RuleSet) -> None:
    if (head_start := max(rules.head_starts, default=0)) >= rules["hand_size"]:
        raise InputError(
            f"head_start={head_start} would leave a player no cards. With "
            f"{_said(rules, 'hand_size')}, use at most {rules['hand_size'] - 1}."
        )
    dealt, most = cards_dealt(rules), most_dealt(rules, rules["decks"])
    if dealt <= most:
        return
    pack = counted(rules["decks"], "deck")
    pack += f" with {_said(rules, 'lowest_rank')}" if rules["lowest_rank"] > 2 else ""
    is_special = rules["starter"] == "redraw_special"
    kept = f"special cards ({_said(rules, 'starter')})" if is_special else "wild cards"
    more_decks = "decks=2, " if dealt <= most_dealt(rules, 2) else ""
    is_burdened = sum(rules.head_starts) < 0
    fewer = "a head_start nearer to 0" if is_burdened else f"hand_size={most // rules.players}"
    raise InputError(
        f"Too few cards: the deal for {rules.players} players with {_said(rules, 'hand_size')} "
        f"needs {dealt}, but at most {most} can be dealt from {pack}, since more cards than there "
        f"are {kept} must be left. Use {more_decks}{fewer} or fewer players."
    )


def _check_scoring(rules: RuleSet) -> None:
    if rules["out_at"] and rules["target"]:
        raise _refusal(rules, "target", "out_at", "each decides when the game ends")
    if rules["scoring"] == "collect" and rules["out_at"]:
        raise _refusal(rules, "scoring", "out_at", "the leader would drop out")
    if rules["scoring"] == "collect" and rules["goal"] == "last_left":
        raise _refusal(rules, "scoring", "goal", "a round would have no points to collect")
    in_pack = [points for rank, points in rules["points"].items() if rank >= rules["lowest_rank"]]
    for total in ("out_at", "target"):
        if rules[total] and rules["goal"] == "first_out" and not any(in_pack):
            raise InputError(
                f"Nobody could reach {_said(rules, total)}, since every card scores 0. "
                f"Give some ranks points, or use {total}=0."
            )


def idle(rules: RuleSet) -> Iterator[Idle]:
    for total in ("out_at", "target"):
        if rules[total]:
            yield Idle("rounds", f"{_said(rules, total)} decides when the game ends")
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
        yield Idle("after_debt", f"with {_said(rules, 'draw_two')}, there is never a debt")
    if rules.players == 2 and rules["reverse"]:
        yield Idle("reverse", "with two players both ways are the same", rules.text("reverse"))
    for power in POWERS:
        if absent := tuple(rank for rank in rules[power] if rank < rules["lowest_rank"]):
            reason = f"{_said(rules, 'lowest_rank')} leaves those cards out of the pack"
            yield Idle(power, reason, "" if absent == rules[power] else Ranks().text(absent))


def _can_a_draw_free_a_card(rules: RuleSet) -> bool:
    """Whether a card that could not be laid may be playable once another has been drawn."""
    must_follow = rules["ace_plays_again"] and rules["ace_follow"] == "required"
    limits_aces = must_follow or not rules["ace_then_out"]
    return bool(rules["last_special"] == "forbidden" or limits_aces or rules.code)
