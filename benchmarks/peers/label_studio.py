"""Label Studio Community."""

from collections.abc import Callable, Sequence

import httpx

from benchmarks.data import ANSWERS_PER_LINE, Asset
from benchmarks.peers.install import ENVIRONMENT, install
from benchmarks.peers.rows import as_csv
from tests.stack import Processes, free_port, wait_for

FIELD = (
    '<Text name="t{0}" value="$s{0}"/><TextArea name="a{0}" toName="t{0}"/>'
    '<Rating name="c{0}" toName="t{0}" maxRating="5"/>'
)
PASSWORD = "only-for-this-benchmark"


class LabelStudio(Processes):
    def start_server(self) -> None:
        commands, port = install("label-studio", "label-studio==1.23.2"), free_port()
        folders = ("LABEL_STUDIO_BASE_DATA_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME")
        env = ENVIRONMENT | dict.fromkeys(folders, str(self.folder))
        env |= {"COLLECT_ANALYTICS": "false", "SENTRY_DSN": "", "FRONTEND_SENTRY_DSN": ""}
        env |= {"LATEST_VERSION_CHECK": "false", "FEATURE_FLAGS_OFFLINE": "true"}
        command = [
            *(commands / "label-studio", "start", "--no-browser", "--internal-host", "127.0.0.1"),
            *("-p", port, "--username", "admin@example.com", "--password", PASSWORD),
            *("--user-token", "benchmark", "--enable-legacy-api-token"),
        ]
        self.start("web", command, env=env)
        self.url = f"http://127.0.0.1:{port}"
        headers = {"Authorization": "Token benchmark"}
        self.api = httpx.Client(base_url=self.url, headers=headers, timeout=600)
        wait_for(lambda: self.api.get("/health").is_success, 600)

    def import_rows(self, rows: Sequence[Sequence[str]]) -> int:
        """Return the new project's id."""
        fields = "".join(FIELD.format(n + 1) for n in range(len(rows[0])))
        settings = {
            "maximum_annotations": ANSWERS_PER_LINE,
            "label_config": f"<View>{fields}</View>",
        }
        project = self.api.post("/api/projects/", json={"title": "Lines", **settings}).json()["id"]
        file = {"file": ("lines.csv", as_csv(rows).encode())}
        self.api.post(f"/api/projects/{project}/import", files=file).raise_for_status()
        return project

    def list_page(self, project: int, page: int) -> None:
        self.api.get(f"/api/tasks?project={project}&page={page}&page_size=50").raise_for_status()

    def cycle(self, project: int, number: int, asset: Asset) -> Callable[[], None]:
        browser = httpx.Client(base_url=self.url, timeout=600)
        browser.get("/user/signup/")
        person = {
            "email": f"worker{number}@example.com",
            "password": PASSWORD,
            "how_find_us": "Other",
        }
        browser.post(
            "/user/signup/", data=person | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        )
        browser.headers["X-CSRFToken"] = browser.cookies["csrftoken"]

        def cycle() -> None:
            task = browser.get(f"/api/projects/{project}/next/").raise_for_status().json()
            result = []
            for n in range(1, 5):
                text = {"text": [asset.answer(task["data"][f"s{n}"], number)]}
                result += [
                    {"from_name": f"a{n}", "to_name": f"t{n}", "type": "textarea", "value": text},
                    {
                        "from_name": f"c{n}",
                        "to_name": f"t{n}",
                        "type": "rating",
                        "value": {"rating": 4},
                    },
                ]
            address = f"/api/tasks/{task['id']}/annotations/"
            browser.post(address, json={"result": result}).raise_for_status()

        return cycle
