"""What can be said about a position in Vändtia."""

from vandsim.sim.positions.fields import (
    COUNT,
    RANKS,
    YES_OR_NO,
    Field,
    Whose,
    common_fields,
    one_of,
)

FIELDS = (
    *common_fields(RANKS),
    Field("face_up", RANKS, "Your face-up cards."),
    Field("hidden", COUNT, "How many hidden cards you have."),
    Field("opponent_face_up", RANKS, "An opponent's face-up cards.", Whose.EACH_OPPONENT),
    Field("opponent_hidden", COUNT, "How many hidden cards an opponent has.", Whose.EACH_OPPONENT),
    Field("direction", one_of("clockwise", "anticlockwise"), "Which way the turn passes."),
    Field("first_turn", YES_OR_NO, "You are to make the game's opening lead."),
)
