"""Trains the nets of `vision/writing/net.py` from open fonts, with no screenshot. See `__main__.py`."""
