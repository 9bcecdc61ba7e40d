"""Words for what went wrong: values as a student should see them, and names for common mistakes."""
