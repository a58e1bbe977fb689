"""A wrong call, saved: the last few turns as one file that replays to the same calls."""
