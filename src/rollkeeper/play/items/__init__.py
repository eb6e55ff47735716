"""What people carry."""
