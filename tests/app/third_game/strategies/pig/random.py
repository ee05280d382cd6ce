"""Tosses a coin."""


def play(view):
    return view.random_below(2)
