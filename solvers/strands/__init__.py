"""Strands: theme words and one spangram use every tile once, and no two of them cross.

piece     a dictionary word with one path that spells it
strand    pieces laid end to end: a theme word, a compound or a phrase
spangram  the strand that names the theme, and touches two opposite sides
item      what only one strand may use: a cell, the corner between four cells, or a lock
cover     a spangram and theme words that use every cell and every lock
score     a log-probability, as a weighted sum of named features
"""
