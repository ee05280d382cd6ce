"""Paskahousu, the Finnish relative of Vändtia: the two of its rules that no option has.

The rest of it is options. Give this file to any command with --rule-code, together with:

    hand_size=5 table_cards=0 opening=dealer_left reset=none burn=10,A on_anything=2
    lay_singly=2,10,A quads_burn=false chance_card=any_time voluntary_pickup=true
"""

from vandsim.strategies.vandtia import JACK, KING, PublicTable


def fits(table: PublicTable, rank: int, usual: bool) -> bool:
    """Only a 2 goes on a 2, and no court card leads while the stock lasts."""
    if table.top == 2:
        return rank == 2
    is_court_card = JACK <= rank <= KING
    if is_court_card and not table.pile and table.stock_size:
        return False
    return usual
