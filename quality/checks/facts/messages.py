"""The wording that the fact checks share. Workers read it, so it stays short and plain."""

from collections.abc import Sequence

from quality.checks.finding import Finding, quote


def changed(check: str, was: Sequence[str], now: Sequence[str], advice: str = "") -> Finding:
    message = f"The original says {quote(was)}, but you wrote {quote(now)}. {advice}"
    return Finding(check, message.strip(), (*was, *now))


def dropped(check: str, was: Sequence[str], advice: str = "Please keep it.") -> Finding:
    return Finding(check, f"You left out {quote(was)}. {advice}", tuple(was))


def invented(check: str, now: Sequence[str], advice: str = "Do not add facts.") -> Finding:
    return Finding(check, f"The original does not say {quote(now)}. {advice}", tuple(now))
