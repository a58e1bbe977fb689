"""Finds dice and reads their pips."""
