"""Files, locks and systemd."""
