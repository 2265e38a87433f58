"""Reports, exports and pages for children and parents."""
