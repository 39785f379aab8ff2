"""Rules and search, a subpackage per game."""
