"""The shipped weights and their numeric training matrices."""
