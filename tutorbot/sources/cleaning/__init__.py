"""The clean-up that every format shares: a reader's drafts become a Document."""
