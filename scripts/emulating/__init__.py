"""Trying vandsim on other machines than this one, which must run Linux on x86-64."""
