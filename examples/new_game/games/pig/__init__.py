"""Pig, a dice game, as a template for a new game. docs/how-to/extending.md has the steps.

Roll to add to your pot, or bank it. A 1 loses the pot. The first to bank the goal wins.
Read the files in this order: options, table, turns, view, game.
"""
