"""Reading the log, undoing, and the recap."""
