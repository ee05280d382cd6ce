"""Vändtia in plain words: the options' own sentences, in the order of play."""

from collections.abc import Iterator

from vandsim.sim.games.vandtia.checks import TURN_EFFECTS, ranks_in_pack, ranks_with
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.cards import card_name


def sheet(rules: RuleSet) -> dict[str, list[str]]:
    say = rules.sentence
    return {
        "Deal": [say("decks"), say("jokers"), say("table_cards"), say("hand_size")],
        "Swap": [say("swap"), say("swap_stacking")],
        "Opening": [say("opening"), *_weakness(rules), "Play goes clockwise."],
        "A turn": [
            "Lay one or more cards of one rank, equal to or higher than the top of the pile. "
            "Anything goes on an empty pile.",
            "A player who cannot lay picks up the pile, and the next player leads.",
            say("voluntary_pickup"),
            *_chance_card(rules),
            f"After laying, refill the hand to {rules['hand_size']} cards while the stock lasts.",
        ],
        "Special cards": list(_special_cards(rules)),
        "Burning": list(_burning(rules)),
        "Table cards": [
            "With hand and stock empty, play the face-up cards by the same rules, never together "
            "with hand cards. After a pick-up, the hand must be emptied again first.",
            say("pickup_takes_face_up"),
            "Hidden cards come last, one a turn, blind. One that fits is laid with its full "
            "effect; one that does not goes to the hand with the pile.",
        ],
        "Winning": [say("goal"), say("no_finish"), say("turn_limit")],
    }


def _weakness(rules: RuleSet) -> Iterator[str]:
    if rules["opening"] == "dealer_left":
        return
    special = [
        rank
        for name in ("transparent", "reset", "burn")
        for rank in sorted(ranks_with(rules, name))
    ]
    order = [*sorted(ranks_in_pack(rules) - set(special)), *special]
    jokers = " (X is a joker)" if rules["jokers"] else ""
    yield f"From weakest to strongest: {' '.join(map(card_name, order))}{jokers}."
    yield "On a tie, the first of those players from the dealer's left starts."


def _chance_card(rules: RuleSet) -> Iterator[str]:
    yield rules.sentence("chance_card")
    if rules["chance_card"] == "any_time" and rules["opening"] == "lowest_card":
        yield "No chance may be taken instead of the opening lead."


def _special_cards(rules: RuleSet) -> Iterator[str]:
    for name in ("reset", "transparent", "lower", *TURN_EFFECTS):
        yield _about_ranks(rules, name)
    if not ranks_with(rules, "reset"):
        yield "No card resets the pile."
    skips = ranks_with(rules, "skip")
    if skips & ranks_with(rules, "reverse"):
        yield "When a card both turns the direction and skips, the direction turns first."
    if skips & ranks_with(rules, "play_again"):
        yield "When a player has another turn, nobody is skipped."


def _burning(rules: RuleSet) -> Iterator[str]:
    burning = ranks_with(rules, "burn")
    yield _about_ranks(rules, "burn") or "No card burns the pile by its rank."
    if burning and rules["lower"]:
        yield rules.sentence("lower_blocks_burn")
    yield rules.sentence("quads_burn")
    if rules["quads_burn"] and ranks_with(rules, "transparent"):
        yield "A transparent card breaks a run of another rank, but makes a run of its own."
    if burning or rules["quads_burn"]:
        yield rules.sentence("burn_plays_again")
    if rules["quads_burn"] and any(_about_ranks(rules, name) for name in TURN_EFFECTS):
        yield "A play that burns the pile has no other effect on whose turn it is."


def _about_ranks(rules: RuleSet, name: str) -> str:
    ranks = ranks_with(rules, name) - (ranks_with(rules, "burn") if name in TURN_EFFECTS else set())
    return rules.rulebook.options[name].sentence(tuple(sorted(ranks)))
