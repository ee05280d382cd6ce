"""The pages of `vandsim web`. Their questions, moves, words and reports are the commands' own."""
