"""What is kept between runs: the user's folders, and the file of saved games."""
