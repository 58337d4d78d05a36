"""crossword"""
