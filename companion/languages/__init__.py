"""The languages that Pegsight speaks: English, and one more for each catalogue in this folder."""
