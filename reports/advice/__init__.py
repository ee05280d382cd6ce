"""The results of `keep` and `advise`."""
