"""What stands behind `risk` and `anonymize`."""
