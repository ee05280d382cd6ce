"""The simulator: cards, rules, the array engine and the studies run on it."""
