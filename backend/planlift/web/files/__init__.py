"""The file store, on a disk or in a bucket, and how files leave it."""
