"""Replay ASSET's 20,000 validation answers through the task pages, with 16 workers at once."""

import json
import time
from collections import Counter
from pathlib import Path
from threading import Lock

from benchmarks.data import ANSWERS_PER_LINE, Asset, argument_parser
from tests.remote_crowd import (
    RemoteWorker,
    recruit,
    start_campaign,
    together,
    upload,
    wait_until_judged,
)
from tests.stack import Site

WORKERS = 16


class Replay:
    """Deals out each line's real answers in turn, whoever asks."""

    def __init__(self, asset: Asset, lines: int) -> None:
        self.answers = dict(asset.rows[:lines])
        self.dealt: Counter[str] = Counter()
        self.refusals, self.hits, self.lock = 0, 0, Lock()

    def work(self, worker: RemoteWorker) -> None:
        worker.take()
        while lines := worker.questions:
            with self.lock:
                turns = {item: self.dealt[line] for item, line in lines.items()}
                self.dealt.update(lines.values())
                self.hits += 1
            # Someone who is refused as garbage tries another text, and at last the line as it is.
            choices = {item: [*self.answers[line], line] for item, line in lines.items()}
            while refused := worker.send({item: choices[item][turns[item]] for item in lines}):
                with self.lock:
                    self.refusals += len(refused)
                turns |= {item: turns[item] + 1 for item in refused}


def main(data: Path, lines: int, wanted: int, production: bool) -> None:
    replay = Replay(Asset(data), lines)
    originals = list(replay.answers)
    with Site() as site:
        api = (site.deploy() if production else site.serve()).administrator()
        document = upload(api, "asset", originals)
        campaign, workers = start_campaign(
            api, WORKERS, documents=[document], wanted=wanted, cap=ANSWERS_PER_LINE, unit="line"
        )
        start = time.perf_counter()
        while True:
            before = replay.hits
            together(replay.work, workers)
            progress = wait_until_judged(api, campaign)
            if progress["items_done"] == progress["items"]:
                break
            if replay.hits == before and progress["free_seats"]:
                workers = recruit(api, campaign, WORKERS)  # The last ones have seen these lines.
        seconds = time.perf_counter() - start
        api.post("access/", json={"name": "Replay", "intended_use": "Checking the download"})
        answers, pairs = (
            [json.loads(row) for row in api.get(f"exports/{table}.jsonl").content.splitlines()]
            for table in ("answers", "pairs")
        )

    per_line = Counter(answer["line"] for answer in answers)
    accepted = Counter((a["line"], a["answer"]) for a in answers if a["verdict"] == "accepted")
    assert accepted == Counter((pair["line"], pair["simplified"]) for pair in pairs)
    assert all(
        text in (*replay.answers[originals[n - 1]], originals[n - 1]) for n, text in accepted
    )
    assert len({(answer["line"], answer["author"]) for answer in answers}) == len(answers)
    if wanted == ANSWERS_PER_LINE:
        assert set(per_line.values()) == {ANSWERS_PER_LINE} and len(per_line) == len(originals)
    print(f"{len(answers):,} answers to {len(per_line):,} lines in {seconds:.0f} s, with no error")
    print(f"Answers per line: {len(answers) / len(per_line):.2f}")
    print(f"Accepted: {accepted.total() / len(answers):.1%}, each on its own line")
    print(f"Refused as garbage: {replay.refusals / len(answers):.2%}")


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("--lines", type=int, default=2000)
    parser.add_argument("--wanted", type=int, default=ANSWERS_PER_LINE, help="Accepted answers.")
    parser.add_argument("--production", action="store_true", help="On PostgreSQL and Celery.")
    main(**vars(parser.parse_args()))
