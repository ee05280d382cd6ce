"""From counts to estimates and tests. Nothing here is worded for a reader."""
