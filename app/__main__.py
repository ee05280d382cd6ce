"""Lets `python -m vandsim` stand in for the `vandsim` command."""

from vandsim.cli import main

if __name__ == "__main__":
    main()
