"""A crowd that keeps working through faults, and remembers what the site acknowledged."""

import contextlib
import sqlite3
import threading
import time
from http.client import HTTPException

import psycopg

from tests.remote_crowd import start_campaign
from tests.stack import wait_for

WORKERS, ANSWERS_PER_LINE = 3, 2
LINES = [
    f"The tenant shall remit the monthly rent to the landlord within {days} days of the due date."
    for days in range(2, 1602)
]


def query(site, sql):
    if url := site.env["DATABASE_URL"]:
        connection = psycopg.connect(url)
    else:
        connection = sqlite3.connect(site.database, timeout=60)
    with contextlib.closing(connection):
        return connection.execute(sql).fetchall()


class Crowd:
    def __init__(self, site):
        self.site, self.api = site, site.administrator()
        (site.folder / "lease.txt").write_text("\n".join(LINES))
        site.corpus("import_documents", "lease.txt", "--lines", "--licence", "CC0-1.0")
        self.campaign, self.workers = start_campaign(
            self.api,
            WORKERS,
            documents=["lease"],
            wanted=ANSWERS_PER_LINE,
            cap=ANSWERS_PER_LINE,
            lines_per_hit=2,
        )
        self.acknowledged, self.failures = [], []

    @contextlib.contextmanager
    def working(self):
        """Work goes on before, during and after the block."""
        self.failures.clear()
        done = threading.Event()
        threads = [
            threading.Thread(target=self._work, args=(worker, done), daemon=True)
            for worker in self.workers
        ]
        for thread in threads:
            thread.start()
        try:
            self.wait_for_answers()
            yield
            self.wait_for_answers()
        finally:
            done.set()
            for thread in threads:
                thread.join(60)

    def wait_for_answers(self):
        wanted = len(self.acknowledged) + 4 * WORKERS
        wait_for(lambda: len(self.acknowledged) >= wanted, 60)

    def _work(self, worker, done):
        while not done.wait(0.05):
            path, page = worker.path, worker.page
            try:
                questions = worker.questions or worker.take().questions
                texts = {
                    n: line.replace("shall remit", "must pay") for n, line in questions.items()
                }
                path, page = worker.path, worker.page
                if texts and not worker.send(texts):
                    token = worker.link.split("/")[2]
                    self.acknowledged += [(token, int(n), text) for n, text in texts.items()]
            except (OSError, HTTPException, AssertionError) as error:
                self.failures.append(repr(error))
                worker.connection.close()
                worker.path, worker.page = path, page  # As a reload would, send the form again.
                time.sleep(0.2)

    def assert_nothing_lost(self):
        """Every acknowledged answer is stored and judged once, and no seat is oversold."""

        def count(rows):
            return query(self.site, f"SELECT count(*) FROM {rows}")[0][0]

        wait_for(lambda: not count("quality_answer WHERE due_at IS NOT NULL"), 60, pause=0.25)
        stored = query(
            self.site,
            "SELECT token, item_id, text FROM quality_answer JOIN hits_enrolment USING (author_id) "
            "JOIN hits_invitation ON enrolment_id = hits_enrolment.id",
        )
        assert set(self.acknowledged) <= set(stored)
        assert len(stored) == count("quality_verdict")
        for table in ("quality_item", "quality_author"):  # Judging twice would count twice.
            assert query(self.site, f"SELECT sum(judged) FROM {table}") == [(len(stored),)]
        assert not count("quality_item JOIN quality_pool p ON pool_id = p.id WHERE judged > p.cap")
        seated = "hits_assignment WHERE hit_id = hits_hit.id AND state IN ('held', 'submitted')"
        assert not count(
            f"hits_hit WHERE taken > seats OR taken <> (SELECT count(*) FROM {seated})"
        )
