"""Generators of the data that ships in the package, and the renderer of test screenshots."""
