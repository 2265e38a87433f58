"""Routes for classes, lessons, practice and reports."""
