"""Vändtia."""
