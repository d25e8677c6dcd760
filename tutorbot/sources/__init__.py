"""A file, URL, Wikipedia topic or pasted text becomes a Document."""
