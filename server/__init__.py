"""The web app: a thin layer of Flask over solve_shot."""
