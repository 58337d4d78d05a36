"""The Boggle family."""
