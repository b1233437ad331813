"""Faults during a campaign, and a rush of workers."""

import contextlib
import json
import resource
import signal
import socket

import httpx
import psutil
import pytest
import redis

from tests.production.shifts import Crowd, query
from tests.remote_crowd import rush
from tests.stack import SERVICES, Site, wait_for

SETTINGS = {"CORPUS_LEASE_SECONDS": "2", "CORPUS_LOG_LEVEL": "info"}
SCORING = (
    b"POST /api/v1/readability/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 26\r\n"
    b"Content-Type: application/x-www-form-urlencoded\r\n\r\ntext=Pay+within+300+days.."
)


@pytest.fixture(scope="class")
def crowd(request):
    with Site(**SETTINGS) as site:
        if request.cls is TestOnTheStack:
            request.getfixturevalue("servers_installed")
            yield Crowd(site.deploy())
        else:
            yield Crowd(site.migrated().serve())


def restart(site, name, how=signal.SIGKILL):
    site.stop(name, how)
    site.start(name)


def health(site):
    return httpx.get(f"{site.url}/healthz").status_code


def connect(site):
    return socket.create_connection(("127.0.0.1", site.port), timeout=60)


@contextlib.contextmanager
def full_disk(site):
    """A limit on file size makes every write fail, with no need for a file system of our own."""

    def limit(size):
        for process in site.family("web"):
            with contextlib.suppress(psutil.NoSuchProcess):
                process.rlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    limit(0)
    try:
        yield
    finally:
        limit(resource.RLIM_INFINITY)


class OnEither:
    def test_seats_are_exact_with_many_workers_at_once(self, crowd):
        answers = rush(crowd.api, workers=24, lines=24, quota=10)

        assert len(answers) == len({(one["line"], one["author"]) for one in answers}) == 240
        assert {sum(one["line"] == line for one in answers) for line in range(1, 25)} == {10}

    def test_work_goes_on_with_a_hundred_posts_stalled(self, crowd):
        with contextlib.ExitStack() as stalled:
            for number in range(100):
                post = stalled.enter_context(connect(crowd.site))
                post.sendall(SCORING[: -5 if number % 4 else 40])  # Some stop in their headers.
            assert httpx.get(f"{crowd.site.url}/", timeout=60).is_success
            with crowd.working():
                pass
            post.sendall(SCORING[-5:])
            assert post.recv(100).startswith(b"HTTP/1.1 200")
        assert not crowd.failures


class TestOnSqlite(OnEither):
    def test_a_form_that_is_cut_short_is_not_taken_for_a_whole_one(self, crowd):
        with connect(crowd.site) as post:
            post.sendall(SCORING[:-8])
            post.shutdown(socket.SHUT_WR)
            assert post.recv(100).startswith(b"HTTP/1.1 408")

    def test_killing_everything_loses_nothing(self, crowd):
        with crowd.working():
            restart(crowd.site, "web")
        assert crowd.failures
        crowd.assert_nothing_lost()

    def test_killed_web_and_job_processes_are_replaced(self, crowd):
        with crowd.working():
            for child in crowd.site.family("web")[1:]:
                child.kill()
        crowd.assert_nothing_lost()

    def test_two_job_processes_judge_each_answer_once(self, crowd):
        crowd.site.start_command("jobs", "run_jobs")
        second = crowd.site.family("jobs")[0]
        wait_for(lambda: second.num_threads() >= 3)
        with crowd.working():
            crowd.wait_for_answers()
        crowd.assert_nothing_lost()
        crowd.site.stop("jobs")

    def test_a_full_disk_refuses_answers_until_there_is_room(self, crowd):
        with crowd.working(), full_disk(crowd.site):
            wait_for(lambda: sum("gave 503" in failure for failure in crowd.failures) >= 3, 60)
        crowd.assert_nothing_lost()
        wait_for(lambda: health(crowd.site) == 200, 60)


class TestOnTheStack(OnEither):
    def test_killing_each_process_loses_nothing(self, crowd):
        with crowd.working():
            for name in ("worker", "beat", "web"):
                restart(crowd.site, name)
        assert crowd.failures
        crowd.assert_nothing_lost()

    def test_judging_goes_on_while_the_slow_worker_is_stuck(self, crowd):
        stuck = crowd.site.family("slow-worker")
        with crowd.working():
            for process in stuck:
                process.suspend()
        crowd.assert_nothing_lost()
        for process in stuck:
            process.resume()

    def test_workers_never_notice_redis_being_flushed_or_down(self, crowd):
        site = crowd.site
        with crowd.working():
            redis.Redis.from_url(site.env["REDIS_URL"]).flushall()
        crowd.assert_nothing_lost()
        with crowd.working():
            site.stop("redis")
            assert crowd.api.get(crowd.campaign).is_success  # This counts towards a rate limit.
            wait_for(lambda: health(site) == 503, 60)
        assert not crowd.failures
        site.start("redis")
        crowd.assert_nothing_lost()
        wait_for(lambda: health(site) == 200, 60)

    def test_a_crash_of_postgresql_loses_nothing(self, crowd):
        with crowd.working():
            restart(crowd.site, "postgres", signal.SIGQUIT)
        assert crowd.failures
        crowd.assert_nothing_lost()

    def test_a_full_disk_refuses_answers_until_there_is_room(self, crowd):
        site = crowd.site
        with crowd.working():
            command, options = site.launchers["postgres"]
            site.stop("postgres", signal.SIGINT)
            # It has room to start, and none for its write-ahead log.
            site.start("postgres", ["prlimit", "--fsize=1000000", *command], **options)
            wait_for(lambda: "File too large" in site.log("postgres"), 60)
            site.stop("postgres", signal.SIGQUIT)
            site.start("postgres", command, **options)
        crowd.assert_nothing_lost()

    def test_every_task_delivered_twice_to_two_workers_judges_once(self, crowd):
        site = crowd.site
        site.start_service("worker", name="second worker")
        broker = redis.Redis.from_url(site.env["REDIS_URL"])
        wait_for(lambda: sum(c["cmd"] == "brpop" for c in broker.client_list()) >= 4)
        with broker.monitor() as commands, crowd.working():
            copied = set()
            while len(copied) < 10:
                verb, *rest = commands.next_command()["command"].split(" ", 2)
                if verb == "LPUSH" and rest[1] not in copied:
                    copied.add(rest[1])
                    broker.lpush(*rest)
        assert not crowd.failures
        crowd.assert_nothing_lost()

    def test_connections_stay_few_and_logs_are_json_with_no_link_in_them(self, crowd):
        site = crowd.site
        clients = "pg_stat_activity WHERE backend_type = 'client backend'"
        assert query(site, f"SELECT count(*) FROM {clients}")[0][0] <= 2 * 4 + 3 * 2 + 3

        logs = "".join(site.log(name) for name in SERVICES.keys() & site.running.keys())
        assert "database" in logs.lower()
        for (token,) in query(site, "SELECT token FROM hits_visit"):
            assert token not in logs
        events = [json.loads(line) for line in site.log("web").splitlines()]
        assert any("<slug:token>" in (event.get("route") or "") for event in events)
