"""Referees Roulapik.

`record` keeps the game and takes the players' word. `referee` adds the camera: `table` follows the pawns, `roll` the
tokens, and `verdicts` says what the rules make of both.
"""
