"""What a server needs around the app: errors, headers, compression and a tuned process."""
