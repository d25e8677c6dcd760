"""Pure conversations: no I/O, clock or randomness of their own."""
