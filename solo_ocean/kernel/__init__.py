"""What every game shares: questions, dice, the table and the history. It knows no game."""
