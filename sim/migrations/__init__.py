"""What earlier releases stored, brought to the current format. No other code knows the old ones."""
