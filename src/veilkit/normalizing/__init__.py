"""`veilkit.normalize`: the steps in `text/`, with masking, for strings, columns and files."""
