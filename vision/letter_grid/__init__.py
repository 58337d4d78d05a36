"""A board of letters on a lattice, as in a word search, Boggle, WordBrain or Strands."""
