"""Trains the nets of `vision/` from open fonts and made-up boards, with no screenshot. See `__main__.py`."""
