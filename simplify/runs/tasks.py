"""Jobs that train and run the simplifiers."""
