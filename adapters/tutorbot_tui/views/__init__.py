"""One view for each kind of screen that the dialogue shows."""
