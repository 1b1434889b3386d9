"""Players take one to three matches, and the last match wins."""
