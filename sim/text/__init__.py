"""What people type and read: cards, words, files, errors and printed commands."""
