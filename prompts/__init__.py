"""Every instruction sent to a model. docs/models.md explains the files."""
