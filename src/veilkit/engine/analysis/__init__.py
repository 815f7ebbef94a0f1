"""What stands behind `normalize`, `sessions`, `clean` and `reduce`: files in, the methods, and masking."""
