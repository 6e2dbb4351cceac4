"""What stands between a wanted URL and the network, in the order of settings.py."""
