"""Items, answers, checks, verdicts and review."""
