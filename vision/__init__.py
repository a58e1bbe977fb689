"""Pixels in, what stands where out. Knows layouts and looks, and no rules."""
