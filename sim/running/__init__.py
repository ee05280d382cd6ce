"""Spreading deals over threads or a cluster, and surviving interruption."""
