"""Pixels in, a Reading out. Nothing here knows of words or rules."""
