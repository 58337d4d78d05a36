"""Paints boards with every part drawn at random, and records what each cell is.

The nets are trained on these boards, and the varied screens are built round them. No app is copied.
"""
