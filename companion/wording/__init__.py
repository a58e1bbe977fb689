"""Puts calls and codes into a player's words. A game adds a module of its name here."""
