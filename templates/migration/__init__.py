"""What earlier releases called the templates, so that users' stored files keep applying."""
