"""Profiles of a fixed camera and a particular board."""
