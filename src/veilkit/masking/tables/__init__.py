"""Scan and mask whatever has columns: the editor that the structured formats are handed."""
