"""What can be said about a position in Vändtia."""

from vandsim.sim.options.kinds import Flag
from vandsim.sim.positions.fields import (
    COUNT,
    LACKS_HELP,
    RANKS,
    YES_OR_NO,
    Field,
    Form,
    Whose,
    common_fields,
    number,
    one_of,
    read_ranks,
)
from vandsim.sim.text.cards import MAX_SEATS, card_name

FIELDS = (
    *common_fields(RANKS),
    Field("face_up", RANKS, "Your face-up cards."),
    Field("hidden", COUNT, "How many hidden cards you have."),
    Field("opponent_face_up", RANKS, "An opponent's face-up cards.", Whose.EACH_OPPONENT),
    Field("opponent_hidden", COUNT, "How many hidden cards an opponent has.", Whose.EACH_OPPONENT),
    Field(
        "opponent_lacks",
        Form("KINDS", read_ranks, lambda ranks: " ".join(map(card_name, ranks)) or "none"),
        LACKS_HELP,
        Whose.EACH_OPPONENT,
    ),
    Field("direction", one_of("clockwise", "anticlockwise"), "Which way the turn passes."),
    Field("first_turn", YES_OR_NO, "You are to make the game's opening lead."),
    Field(
        "cover_due",
        Form("yes|no", Flag().read, Flag().text),
        "Whether the top card is still to be covered.",
    ),
    Field("follow_with", RANKS, "Cards that your refill just brought, and that you may add."),
    Field("laid", number(1, 7), "With --follow-with: how many cards your play has so far."),
    Field(
        "cut_in_before",
        number(1, MAX_SEATS - 1),
        "You may cut in before this opponent's turn: 1 is on your left.",
    ),
)
