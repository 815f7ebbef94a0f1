"""Train and measure the scorer that classifies columns. corpora/columns/README.md tells how."""
