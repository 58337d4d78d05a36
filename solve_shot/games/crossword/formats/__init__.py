"""Crossword files. Each format's module turns a file into a `Document`, and two turn one back."""
