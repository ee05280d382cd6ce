"""Vändåtta: follow suit or rank, or draw; 8s call a suit, aces make the others draw.

The rules are numbered as in docs/reference/rules.md. `rounds` has rules 1, 10 and 11, `turns` has
2, `laying` has 3 and 5 to 8, and `drawing` has 4 and 9.
"""
