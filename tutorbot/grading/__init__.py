"""A typed answer becomes a Verdict."""
