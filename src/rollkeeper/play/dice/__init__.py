"""Plain rolls, their odds, and whether they have been fair."""
