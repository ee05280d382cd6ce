"""Vändtia: lay equal or higher, or pick up the pile; be first to play hand, table and hidden cards.

The rules are numbered as in docs/reference/rules.md. `set_up` has rules 1 to 3, `pile` and `turns`
have 4 to 9, and `between_turns` has 10 and the rarer decisions.
"""
