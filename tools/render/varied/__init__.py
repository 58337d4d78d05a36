"""Screens in which every part is drawn at random, for fitting and measuring. `Style.varied` asks for them."""
