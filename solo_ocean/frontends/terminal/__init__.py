"""The human's seat: the screen and the keyboard."""
