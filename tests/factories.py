"""Shorthand for the rows that many tests need."""

from itertools import count

from django.test import Client
from rest_framework.test import APIClient

from accounts.models import User
from accounts.tokens import issue_token
from corpus_text.lines import TextLine
from documents.publishing.originals import create_document, publish_document
from jobs.schedule import all_jobs
from quality.models import Answer, Author, Pool
from quality.pools.answers import add_answers
from quality.pools.items import NewItem, add_items
from tests.stack import PASSWORD

LEASE = [
    "The tenant shall remit the monthly rent to the landlord within 5 days of the due date.",
    "The tenant is prohibited from making alterations to the apartment without written permission.",
    "The landlord shall return the security deposit within 21 days after the tenant vacates.",
    "The tenant shall notify the landlord immediately in the event that a leak is discovered.",
]
SIMPLE_LEASE = [
    "The tenant must pay the monthly rent to the landlord within 5 days of the due date.",
    "The tenant must not make changes to the apartment without written permission.",
    "The landlord must give back the security deposit within 21 days after the tenant leaves.",
    "The tenant must tell the landlord right away if a leak is found.",
]
_numbers = count(1)


def make_user(*roles, **fields):
    number = next(_numbers)
    defaults = {"email": f"user{number}@example.org", "name": f"User {number}"}
    user = User(roles=list(roles), **defaults | fields)
    user.set_password(PASSWORD)
    user.save()
    return user


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def api_of(user):
    return APIClient(headers={"Authorization": f"Token {issue_token(user)}"})


def make_document(lines=LEASE, name="lease", licence="CC0-1.0", publish=True, **fields):
    lines = [TextLine(line) if isinstance(line, str) else line for line in lines]
    document = create_document(name, fields.pop("title", name.title()), lines, licence, **fields)
    if publish:
        publish_document(document)
    return document


def run_jobs():
    """Run every job until nothing is due. The second round shows that a repeat does no harm."""
    for _ in range(2):
        for job in all_jobs():
            while job.step():
                pass


def make_pool(document=None, **fields):
    """A pool with an item for each line of the document."""
    pool = Pool.objects.create(**{"name": "Lease study"} | fields)
    lines = (document or make_document()).lines.order_by("number")
    add_items(pool, [NewItem(line.text, line.pk) for line in lines])
    return pool


def make_answer(item, text, author=None, **fields):
    author = author or Author.objects.create(pool=item.pool)
    answer = Answer(item=item, author=author, text=text, **{"confidence": 4} | fields)
    add_answers([answer])
    return answer
