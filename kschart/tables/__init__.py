"""One schema of columns, and the ways to show a table from it."""
