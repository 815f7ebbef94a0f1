"""Write results so that none replaces an input, and none that is unfinished passes for whole."""
