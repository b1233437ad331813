"""The training gate: its material, its graders and each worker's progress."""
