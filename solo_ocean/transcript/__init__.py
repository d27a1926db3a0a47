"""Games generated with no human, and saves written out for reading."""
