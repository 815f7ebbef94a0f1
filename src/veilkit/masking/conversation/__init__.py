"""Mask what goes to a language model, and restore what comes back."""
