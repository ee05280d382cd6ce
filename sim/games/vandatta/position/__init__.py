"""A position for `advise`. `--help` reads `fields`, so this file must import nothing."""
