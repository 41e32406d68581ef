"""For a host of many campaigns: the directory, the host's own labels, and webhooks."""
