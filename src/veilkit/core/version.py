"""The release number, in a module of its own so that any layer can read it."""

VERSION = "0.2.0"
