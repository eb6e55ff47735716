"""The campaign's file, its backups and its migrations."""
