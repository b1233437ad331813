"""Potato. It reads its items from a file as it starts."""

import json
from collections.abc import Callable, Sequence

import httpx
from selectolax.lexbor import LexborHTMLParser

from benchmarks.data import ANSWERS_PER_LINE, Asset
from benchmarks.peers.install import ENVIRONMENT, install
from tests.stack import Processes, free_port, wait_for


def _schemes(n: int) -> list[dict]:
    scale = {"size": 5, "min_label": "Not at all", "max_label": "Very"}
    return [
        {"annotation_type": "text", "name": f"a{n}", "description": "Simplify"},
        {"annotation_type": "likert", "name": f"c{n}", "description": "Confidence", **scale},
    ]


class Potato(Processes):
    def start_server(self, rows: Sequence[Sequence[str]]) -> None:
        commands = install("potato-annotation", "potato-annotation==2.12.1")
        self.rows, port = rows, free_port()
        items = (json.dumps({"id": str(n), "text": row}) for n, row in enumerate(rows))
        (self.folder / "items.jsonl").write_text("\n".join(items))
        settings = {
            "annotation_task_name": "Simplify",
            "task_dir": ".",
            "output_annotation_dir": "answers",
            "data_files": ["items.jsonl"],
            "item_properties": {"id_key": "id", "text_key": "text"},
            "annotation_schemes": [scheme for n in range(1, 5) for scheme in _schemes(n)],
            "num_annotators_per_item": ANSWERS_PER_LINE,
            "max_annotations_per_user": 400,
            "assignment_strategy": "fixed_order",
            "user_config": {"allow_all_users": True},
        }
        (self.folder / "config.yaml").write_text(json.dumps(settings))  # JSON is YAML too.
        command = [commands / "potato", "start", "config.yaml", "-p", port, "--host", "127.0.0.1"]
        env = ENVIRONMENT | {"HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
        self.start("web", command, env=env)
        self.url = f"http://127.0.0.1:{port}"
        wait_for(lambda: httpx.get(f"{self.url}/health", timeout=600).is_success, 600)

    def cycle(self, number: int, asset: Asset) -> Callable[[], None]:
        browser = httpx.Client(base_url=self.url, timeout=600, follow_redirects=True)
        browser.post(
            "/register", data={"email": f"worker{number}", "pass": "only-for-this-benchmark"}
        )
        item = _item_on(browser.get("/annotate"))

        def cycle() -> None:
            nonlocal item
            answers = {}
            for n, line in enumerate(self.rows[int(item)], 1):
                answers |= {f"a{n}:text_box": asset.answer(line, number), f"c{n}:4": "4"}
            saved = {"instance_id": item, "annotations": answers}
            browser.post("/updateinstance", json=saved).raise_for_status()
            done = item
            item = _item_on(
                browser.post("/annotate", json={"action": "next_instance", "instance_id": item})
            )
            assert item != done

        return cycle


def _item_on(response: httpx.Response) -> str:
    field = LexborHTMLParser(response.raise_for_status().text).css_first("input[name=instance_id]")
    assert field, "Potato gave no item"
    return str(field.attributes["value"])
