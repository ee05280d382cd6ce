"""One game as it is read: a replay, hints and a review."""
