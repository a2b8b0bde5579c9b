"""A reader's own table: from a file as people save it to clean numbers."""
