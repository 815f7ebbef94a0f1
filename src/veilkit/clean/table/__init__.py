"""What `veilkit clean` does with a table that was read from a file."""
