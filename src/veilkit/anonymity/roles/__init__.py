"""The part that each column of a table plays: identifier, key, person or quasi-identifier."""
