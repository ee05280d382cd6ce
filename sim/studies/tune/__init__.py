"""Searching for a strategy's best parameters, and confirming them on fresh deals."""
