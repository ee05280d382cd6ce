"""Turning plain Python functions into cached machine code."""
