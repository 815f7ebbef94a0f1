"""Decide what stops a commit: which files are read, how strictly, and what has been accepted."""
