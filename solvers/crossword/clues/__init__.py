"""Answering clues.

clue      what a setter wrote for a slot; its terms are its words' stems, and its cues say what kind of answer it wants
index     answers with texts that describe them, searched by terms: a dictionary's glosses, or a user's clue book
relation  a walk from a clue's words to others, through the dictionary or the thesaurus
stock     every known entry of one length
odds      how likely each entry of the stock is as one clue's answer, and that none of them is
belief    the same, once the crossing slots have had their say
trick     a way in which a cryptic clue's own letters spell an entry
"""
