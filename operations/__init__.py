"""What spans every package: backup, restore, takedown, erasure and failed jobs."""
