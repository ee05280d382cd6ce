"""The games, a folder each. `registry` finds them by name."""
