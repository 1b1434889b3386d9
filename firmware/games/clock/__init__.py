"""Clock keeper at the table."""
