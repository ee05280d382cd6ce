"""Questions answered by playing games: runs in, counts out."""
