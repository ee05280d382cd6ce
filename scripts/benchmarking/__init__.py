"""The parts of scripts/benchmark.py. docs/speed.md gives the method."""
