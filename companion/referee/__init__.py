"""Turns sightings and commands into calls. Pure: time comes in with the sightings."""
