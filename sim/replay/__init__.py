"""Playing one game of a run again, and telling it in card-table language."""
