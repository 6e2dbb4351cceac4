"""Speed and memory, each as a ratio of whole processes run side by side."""
