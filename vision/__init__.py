"""Pixels in, a Scene out. Nothing here knows of words or rules."""
