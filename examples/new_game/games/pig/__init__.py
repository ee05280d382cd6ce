"""Pig, a dice game, as a template for a new game.

Roll to add to your pot, or bank it. A 1 loses the pot. The first to bank the goal wins.

1. Try it: python examples/new_game/run.py simulate pig careful random
2. Copy games/pig into sim/games, and strategies/pig into strategies. Rename both folders, and
   replace "pig" in their files. Nothing needs to be registered.
3. Rewrite options, table, turns, view and game, in that order.

`simulate`, `compare`, `tournament`, `tune`, reports, checkpoints and clusters then work. Each
further feature needs one more file, and a command names the file that it lacks: narration.py for
`replay`, dialogue.py for `play`, position/ for `advise`, observation.py for the environments,
features.py for `master` and `train`, and tips.py for `tips`.
"""
