"""Sources that have to be fetched: links, and Wikipedia topics."""
