"""Intervals, tables, charts, HTML reports and saved runs."""
