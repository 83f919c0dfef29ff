"""The model document: results, charts and tables arranged, and a writer for each format."""
