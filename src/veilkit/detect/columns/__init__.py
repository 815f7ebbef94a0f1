"""Classify a column from its name, its table, the columns beside it and its values.

`guesses` proposes the types that a column could be, `evidence` names the signs for and against each, and
`scorer` weighs them. `table.classify_columns` is the entry point.
"""
