"""The `solve-shot` command, once `cli` has parsed its arguments."""
