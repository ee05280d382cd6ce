"""What house rules do to a game: variants that are played on the same deals as a base."""
