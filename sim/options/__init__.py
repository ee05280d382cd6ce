"""Declaring, reading and explaining house rules."""
