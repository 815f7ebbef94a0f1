"""Find the values that a run has hidden wherever else they stand, in any spelling."""
