"""From a form's fields to values, and back."""
