"""Barricade, also sold as Malefiz."""
