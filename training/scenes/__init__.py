"""Seeded scenes of boards on tables, and two ways to render them."""
