"""A person's right to a copy of their data, and to its erasure."""

from typing import Any

from accounts.models import User, user_with_email
from corpus_text.errors import InputError
from hits.models import Worker
from operations.personal_data.accounts import account_data, erase_account
from operations.personal_data.workers import erase_worker, find_worker, worker_data

Person = User | Worker


def find_person(email: str = "", worker: str = "", marketplace: str = "") -> Person:
    if bool(email) == bool(worker):
        raise InputError("Give either an account's email address or a worker's id.")
    return user_with_email(email) if email else find_worker(worker, marketplace)


def personal_data(person: Person) -> dict[str, Any]:
    return account_data(person) if isinstance(person, User) else worker_data(person)


def erase(person: Person, with_answers: bool = False) -> None:
    if isinstance(person, User):
        erase_account(person)
    else:
        erase_worker(person, with_answers)
