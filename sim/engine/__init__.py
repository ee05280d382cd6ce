"""The array engine: many games side by side, whatever the game."""
