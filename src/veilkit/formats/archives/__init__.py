"""Zip and tar, whose members are edited in their own formats."""
