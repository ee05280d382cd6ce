"""What every study returns, and the folder that keeps it."""
