"""Boxes that may be empty: a crossword's cells, and answer slots."""
