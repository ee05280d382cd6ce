"""Finding, loading and checking strategies."""
