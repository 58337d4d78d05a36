"""The fill engine, and the crossword solver on top of it.

run      an across or down line of cells that takes one word
bank     the words of one length
gap      a run still to be filled, with its options: the words of its bank that fit, as a bitset
merit    how welcome a word is, from 0 (junk) to about 1 (everyone knows it)
fill     a word for each gap; a partial one leaves some gaps open
work     the measure by which searches end, so that results repeat; a unit takes roughly a microsecond
"""
