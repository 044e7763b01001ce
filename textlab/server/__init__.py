"""Starting the app, and sharing it with a class."""
