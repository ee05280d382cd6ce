"""Intervals, tables, charts, HTML reports and saved runs.

In every report, the headline has the answer and its size, and the setting says what it answers.
Only the method and the commands show labels, flags or seeds: elsewhere, names come from
`layout.names`. Every chart has a table behind it. Figures that stand together go through
`Unit.parts` or `Unit.gap`, so that they add up when rounded.
"""
