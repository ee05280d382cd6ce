"""The parts of scripts/benchmark.py. docs/explanation/speed.md gives the method."""
