"""The model player, and everything between it and a server."""
