"""A baseline that outlives its rows."""
