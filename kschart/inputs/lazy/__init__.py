"""Tables too big to fetch: the engine counts, and the counts go to the same readers."""
