"""What is posted, and how it gets there once."""
