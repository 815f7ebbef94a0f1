"""Office Open XML: the package and the parts that workbooks, Word and PowerPoint files have in common."""
