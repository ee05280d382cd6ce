"""Vändåtta: follow suit or rank, or draw; 8s call a suit, aces make the others draw.

The rules are numbered as in docs/rules.md. `rounds` has rules 1, 10 and 11, `laying` has 2, 3 and
5 to 8, `drawing` has 4, and `stock` has 9.
"""
