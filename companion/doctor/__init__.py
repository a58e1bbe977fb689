"""Checks this device, and says how to mend what fails."""
