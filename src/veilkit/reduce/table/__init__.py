"""What `veilkit reduce` and `veilkit compare` do with a table that was read from a file."""
