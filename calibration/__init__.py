"""Profiles of a fixed camera and board, and the printable sheets."""
