"""HITs in which workers check, compare, mend and audit other workers' answers."""
