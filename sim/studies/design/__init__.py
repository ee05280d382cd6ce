"""Searching the house rules and head starts for a game that a table wishes for."""
