"""Which sentences would an editor split or delete? (Štajner and Saggion 2013)."""
