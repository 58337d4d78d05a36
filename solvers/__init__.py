"""A Puzzle in, an Answer out. Nothing here knows of pixels."""
