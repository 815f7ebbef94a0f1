"""Spark DataFrames, through the same engine. Rows stay on the executors; only decisions and counts leave."""
