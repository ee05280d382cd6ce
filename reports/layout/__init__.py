"""How a result is worded and laid out, for the terminal and as a page."""
