"""The Scrabble family."""
