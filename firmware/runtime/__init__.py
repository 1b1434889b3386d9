"""The running tower."""
