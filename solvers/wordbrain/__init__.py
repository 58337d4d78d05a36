"""WordBrain: a word runs through touching tiles, which vanish; those above fall, and every tile gets used."""
