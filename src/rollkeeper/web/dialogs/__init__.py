"""The routes that fill the dialog of the table's page, a module for each subject."""
