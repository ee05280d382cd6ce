"""The usual players, with a switch for each tip that scripts/findings.py measures."""
