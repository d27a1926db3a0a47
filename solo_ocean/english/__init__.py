"""Word lists and sentence patterns."""
