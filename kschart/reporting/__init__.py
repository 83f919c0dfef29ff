"""Tables for reading, and the model document in its three formats."""
