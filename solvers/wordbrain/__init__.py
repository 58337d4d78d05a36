"""WordBrain: a word runs through touching tiles, which vanish; those above fall, and every tile gets used.

slot    the place for one answer: its length, and any letters that are known
heap    the tiles that are left at some moment, after the falls
move    one word, on certain tiles of a heap
line    the moves that lead to a heap; a solution is a line that leaves nothing
"""
