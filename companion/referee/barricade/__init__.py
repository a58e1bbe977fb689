"""Referees Barricade."""
