"""The plan of a lesson, its hints and the gain that it measures."""
