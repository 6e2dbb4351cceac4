"""What stands between a wanted URL and the network, in the order that addon.py gives."""
