"""A simulated table under a simulated camera. It knows what things look like, and no rules.

Lengths are millimetres and angles degrees. Seen from above, x grows to the right and y downwards; z grows upwards.
"""
