"""Policies, and the pass that joins formats, detectors and maskers."""
