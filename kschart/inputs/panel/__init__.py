"""Loans followed through time: a row for each loan and month, counted in memory or lazily."""
