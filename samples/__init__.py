"""Rendered sample photos, with their true positions."""
