"""One reader for each format. Each turns its format into drafts, and leaves the rest to `cleaning`."""
