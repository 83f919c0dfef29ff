"""Explorers for Jupyter. They reuse the charts and the numbers."""
