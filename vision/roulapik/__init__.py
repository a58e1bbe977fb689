"""Reads a Roulapik table: the pawns on the course, and the tokens and the ball beside it."""
