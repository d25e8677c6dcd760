"""The `tutorbot` command and the line-by-line chat."""
