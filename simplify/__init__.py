"""The editor, and the word and sentence simplifiers."""
