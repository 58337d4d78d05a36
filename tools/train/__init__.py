"""Trains the nets of `vision/net.py` from open fonts, with no screenshot. See `__main__.py`."""
