"""Failures that the user can mend. Each message is one line that names the cause and the remedy."""


class ImageError(Exception):
    """Bytes that cannot be opened as an image."""


class ImageTooLargeError(ImageError):
    """An image with more pixels than the caller allows."""


class StoppedError(Exception):
    """The caller no longer wants the image read."""
