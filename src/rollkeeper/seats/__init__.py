"""Who sits at the table, and who may see what."""
