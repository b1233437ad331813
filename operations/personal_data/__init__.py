"""A person's right to a copy of their data, and to its erasure."""

from typing import Any

from django.db import transaction

from accounts.models import User, user_with_email
from corpus_text.errors import InputError
from operations.personal_data import accounts, workers
from operations.personal_data.holdings import Person, holdings_of


def find_person(
    email: str = "",
    worker: str = "",
    marketplace: str = "",
    account: int | None = None,
    name: str = "",
) -> Person:
    if sum(map(bool, (email, worker, account, name))) != 1:
        raise InputError("Give either an account's email address or number, or a worker's id.")
    if worker:
        return workers.find(worker, marketplace)
    return user_with_email(email) if email else accounts.find(account, name)


def personal_data(person: Person) -> dict[str, Any]:
    own, *others = holdings_of(person)
    data = {holding.heading: holding.export(person) for holding in others}
    return {own.heading: own.export(person)[0], **data}


@transaction.atomic
def erase(person: Person, with_answers: bool = False, keep_releases: bool = False) -> str:
    """Return a report of what was done."""
    pulled = []
    if isinstance(person, User):
        accounts.check_may_go(person)
    else:
        workers.check_may_go(person)
        if with_answers:
            pulled = [] if keep_releases else workers.pull_releases(person)
            workers.erase_answers(person)
    forget(person)
    rebuilt = f" These releases are withdrawn, and will be rebuilt: {', '.join(pulled)}."
    return f"Erased.{rebuilt if pulled else ''}"


@transaction.atomic
def forget(person: Person) -> None:
    """Erase with no questions asked, as a restore does with someone who was erased before."""
    if isinstance(person, User):
        accounts.cut_ties(person)
    else:
        workers.cut_ties(person)
    for holding in holdings_of(person):
        holding.erase(person)
