"""What a pool holds: its items, their answers and their authors."""
