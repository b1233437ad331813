"""Strangers make way for workers. The clock is a stand-in, and a reply costs what a test says."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from math import inf
from threading import Barrier
from time import thread_time

import pytest
from django.test import Client
from rest_framework.exceptions import Throttled

from tests.factories import make_user
from tests.hits.crowd import Person, make_campaign
from tests.releases.corpus import researcher_api
from web import pacing, reference
from web.rates import address

pytestmark = pytest.mark.django_db


class Clock:
    now = cpu = slept = 0

    def monotonic(self):
        return self.now

    def thread_time(self):
        return self.cpu

    def sleep(self, seconds):
        self.now += seconds
        self.slept += seconds

    def call(self, send, path, cost=2, **options):
        """Return the reply, and how long it was made to wait."""
        self.slept = 0
        with ExitStack() as turn:
            response = send(path, **{pacing.WAIT_FOR: turn.enter_context}, **options)
            response.getvalue()
            self.now += cost
            self.cpu += cost
        return response, self.slept

    def second_wait(self, send, path, **options):
        self.call(send, path, **options)
        return self.call(send, path, **options)[1]


@pytest.fixture
def time(monkeypatch):
    monkeypatch.setattr(pacing, "time", clock := Clock())
    monkeypatch.setattr("corpus_site.strangers.time", clock)
    monkeypatch.setattr(pacing, "_worker_seen", {True: -inf, False: -inf})
    pacing._line.cache_clear()
    return clock


@pytest.fixture
def worker(time):
    return Person.invited(make_campaign()).take()


def test_a_stranger_rests_for_what_their_requests_cost(time, worker, client):
    assert [time.call(client.get, "/", cost=0.1)[1] for _ in range(5)] == [0] * 5
    waits = [time.call(client.get, "/score/")[1] for _ in range(4)]

    assert waits[2:] == pytest.approx([6, 6])  # So that two seconds are a quarter of the time.
    assert time.call(client.get, "/", REMOTE_ADDR="192.0.2.7")[1] == 0


def test_nobody_rests_once_the_workers_have_gone(time, worker, client):
    time.sleep(pacing.WORKER_STAYS_SECONDS)
    assert time.second_wait(client.get, "/") == 0


def test_known_people_never_wait_behind_a_stranger_at_their_address(time, worker, client):
    time.call(client.get, "/", cost=1000)
    (member := Client()).force_login(make_user())

    for send, path in [
        (client.get, worker.path),
        (member.get, "/"),
        (researcher_api().get, "/api/v1/documents/"),
    ]:
        response, wait = time.call(send, path)
        assert (response.status_code, wait) == (200, 0)


@pytest.mark.parametrize(
    ("path", "headers"),
    [
        ("/", {"Cookie": f"sessionid={'a' * 32}"}),
        ("/", {"Authorization": "Token stale"}),
        ("/api/v1/pairs/", {"Authorization": "Bearer stale"}),
        ("/api/v1/pairs/", {"Authorization": "Token stale"}),
        ("/work/mistyped/", {}),
    ],
)
def test_a_credential_that_is_no_good_is_no_way_round(time, worker, client, path, headers):
    assert time.second_wait(client.get, path, headers=headers) > 0


def test_what_anyone_can_get_access_to_is_paced_too(time, worker):
    assert time.second_wait(researcher_api().get, "/api/v1/exports/pairs.csv") > 0


def test_the_demo_makes_way_only_for_other_campaigns(time, client):
    campaign = make_campaign(is_demo=True)
    in_demo = Person.invited(campaign).take()
    assert time.second_wait(client.get, in_demo.path) == 0
    assert time.second_wait(client.get, "/") > 0

    Person.invited(make_campaign(documents=list(campaign.documents.all())))
    assert time.second_wait(client.get, in_demo.path) > 0


def test_a_long_wait_is_refused_with_the_time_to_come_back(time, worker, client):
    time.call(client.get, "/", cost=20)
    page, reply = (time.call(client.get, path)[0] for path in ("/", "/api/v1/pairs/"))

    assert (page.status_code, page["Retry-After"]) == (429, "56")
    assert (reply.status_code, reply.json()["error"]["code"]) == (429, "throttled")
    time.sleep(56)
    assert time.call(client.get, "/")[0].status_code == 200


def test_other_threads_get_their_turns_sooner_only_while_a_paced_request_runs():
    usual = sys.getswitchinterval()
    with pacing.Line().turn(0):
        with pacing.Line().turn(0):
            pass
        assert sys.getswitchinterval() < usual / 10
    assert sys.getswitchinterval() == usual


def test_a_line_serves_one_request_at_a_time_and_has_an_end(monkeypatch):
    for limit, value in (("LONGEST_WAIT_SECONDS", 0.01), ("LONGEST_LINE", 1)):
        with monkeypatch.context() as changed:
            changed.setattr(pacing, limit, value)
            line = pacing.Line()
            with line.turn(thread_time()), pytest.raises(Throttled), line.turn(thread_time()):
                pass
            with line.turn(thread_time()):
                pass


def test_an_ipv6_network_is_one_address(rf):
    given = ["2001:db8::1", "2001:db8::2", "2001:db8:0:1::1", "::ffff:192.0.2.1", "192.0.2.1"]
    seen = [address(rf.get("/", REMOTE_ADDR=one)) for one in given]
    assert [seen.index(one) for one in seen] == [0, 0, 2, 3, 3]


def test_first_requests_at_once_make_the_description_once():
    for made in (reference._description, reference._rendered, reference._endpoints):
        made.cache_clear()
    together = Barrier(4)

    def fetch(path):
        together.wait()
        return Client().get(path).status_code

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(fetch, ["/api/", "/api/v1/schema/"] * 2)) == {200}
    assert reference._description.cache_info().misses == 1
