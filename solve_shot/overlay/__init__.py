"""The answer, drawn for a person who is holding a phone while the game's clock runs.

`stage` frames the picture, a game's `paint` marks it and fills the `panel`, and the `canvas` joins the two.
"""
