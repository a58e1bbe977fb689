"""Reads tokens that lie on one another."""
