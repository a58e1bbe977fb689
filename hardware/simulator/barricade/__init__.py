"""A Barricade set of an edition that nobody has seen before."""
