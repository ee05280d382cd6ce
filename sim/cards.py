"""Ranks and suits, as every game numbers and prints them."""

JACK, QUEEN, KING, ACE, JOKER = 11, 12, 13, 14, 15
RANK_NAMES = {rank: str(rank) for rank in range(2, JACK)} | dict(enumerate("JQKAX", JACK))

CLUBS, DIAMONDS, HEARTS, SPADES = SUITS = (0, 1, 2, 3)
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
SUIT_SYMBOLS = "♣♦♥♠"

MIN_SEATS, MAX_SEATS = 2, 10
