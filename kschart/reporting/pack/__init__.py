"""The monthly pack: a report that follows a model in use, period by period."""
