"""Tables of a number for each letter, and the one that several games borrow."""


def by_letter(groups: str) -> dict[str, int]:
    """`1:AE 2:D` gives A and E the number 1, and D the number 2."""
    pairs = (group.split(":") for group in groups.split())
    return {letter: int(number) for number, letters in pairs for letter in letters}


CLASSIC_VALUES = by_letter("1:AEILNORSTU 2:DG 3:BCMP 4:FHVWY 5:K 8:JX 10:QZ")
