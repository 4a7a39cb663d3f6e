"""Running an installation: health, backups, and the check that rows and files agree."""
