"""Image files: telling their formats, and decoding them."""
