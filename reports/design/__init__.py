"""The result of `design`."""
