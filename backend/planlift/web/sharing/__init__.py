"""Published snapshots of buildings, and the links that open them without an account."""
