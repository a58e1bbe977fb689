"""Reads a Barricade board."""
