"""Every rule, in a module or a folder for each dimension."""
