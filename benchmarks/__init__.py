"""What produces each figure in the docs."""
