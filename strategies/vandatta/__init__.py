"""Vändåtta."""
