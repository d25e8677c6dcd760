"""The one door for front-ends: load, step, commit."""
