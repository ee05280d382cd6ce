"""Rule code to measure: no ten on an ace, and all four of a rank anywhere in the pile burn it."""

from vandsim.strategies.vandtia import ACE, PublicTable, count


def fits(table: PublicTable, rank: int, usual: bool) -> bool:
    return usual and not (rank == 10 and table.top == ACE)


def burns(table: PublicTable, rank: int, usual: bool) -> bool:
    return usual or count(table.pile, rank) == 4
