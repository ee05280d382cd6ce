"""The report of `vandsim tips`, and the card that the keep chart shares with it."""
