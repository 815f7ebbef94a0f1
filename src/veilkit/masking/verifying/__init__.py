"""Check a masked copy against its original."""
