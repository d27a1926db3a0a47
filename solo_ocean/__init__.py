"""Solo Ocean: tabletop story games for one player. Its modules are private; the command line is the interface."""
