"""A Document becomes ranked fill-in-the-blank Questions."""
