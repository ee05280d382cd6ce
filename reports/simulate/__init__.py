"""The results of `simulate` and `run`."""
