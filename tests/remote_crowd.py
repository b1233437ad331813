"""Workers who use the task pages over HTTP. Light enough to share the server's cores."""

import html
import json
import re
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

from tests.stack import wait_for

# Answers to the four standard tests.
PASSING = [
    {"text": "You must buy a permit and keep the receipt for 30 days."},
    {"simple": "on"},
    {
        "text": "The library is closed on Sundays. You can return books in the box by the door. "
        "The late fee is $2 for each book."
    },
    {"text": "The parking lot costs $5 for each car."},
]
_QUESTION = re.compile(r'id="original-(\d+)">(.*?)</p>')
_HIT_FORM = re.compile(r'action="(/work/\w+/hits/\d+/)"')
_WARNED = re.compile(r'name="(warned-\d+)" value="(\w+)"')
_REFUSED = re.compile(r'id="notes-(\d+)"><p class="notice error">')


class RemoteWorker:
    def __init__(self, link):
        address = urlsplit(link)
        self.connection = HTTPConnection(address.hostname, address.port, timeout=120)
        self.url, self.link = link, address.path

    def request(self, path, data=None):
        """Load a page, following redirects. Any error status raises."""
        while True:
            form = {"Content-Type": "application/x-www-form-urlencoded"}
            method, body = ("GET", None) if data is None else ("POST", urlencode(data))
            try:
                self.connection.request(method, path, body, form)
                response = self.connection.getresponse()
            except ConnectionError:  # An idle connection was closed. A browser would try again too.
                self.connection.close()
                self.connection.request(method, path, body, form)
                response = self.connection.getresponse()
            self.path, self.page = path, response.read().decode()
            if response.status not in (302, 303):
                assert response.status == 200, f"{method} {path} gave {response.status}"
                if form := _HIT_FORM.search(self.page):
                    self.path = form[1]
                return self
            path, data = response.headers["Location"], None

    @property
    def home(self):
        return "/".join(self.path.split("/")[:3]) + "/"

    def train(self):
        self.request(self.link).request(self.path, {"agree": "on"})
        for number, answer in enumerate(PASSING, 1):
            self.request(self.home + "test/", {"number": number, **answer})
        assert "You are ready" in self.page
        return self

    def take(self):
        return self.request(self.home + "take/", {})

    @property
    def questions(self):
        """The text of each line on the page, by its item's id."""
        return {item: html.unescape(text) for item, text in _QUESTION.findall(self.page)}

    def send(self, texts):
        """Send a text for each item, overrule any warning, and ask for the next HIT.

        Return the ids of the items whose text was refused, in which case nothing was stored.
        """
        form = {f"text-{item}": text for item, text in texts.items()}
        form |= {f"confidence-{item}": 4 for item in texts}
        path = self.path
        self.request(path, form)
        if self.path == path and not _REFUSED.search(self.page):
            self.request(path, form | dict(_WARNED.findall(self.page)))
        refused = _REFUSED.findall(self.page)
        assert refused or self.path != path, "The HIT was not taken in"
        return refused


def upload(api, name, lines):
    """Publish lines as a document. Return its name as soon as it can be browsed."""
    fields = {"one_per_line": "true", "publish": "true", "licence": "CC0-1.0"}
    file = {"file": (f"{name}.txt", "\n".join(lines).encode())}
    progress = api.post("uploads/", data=fields, files=file).json()["url"]
    wait_for(lambda: api.get(progress).json()["finished"], 900)
    if api.get(f"documents/{name}/").json()["state"] != "published":  # It was flagged.
        api.post(f"documents/{name}/publish/", json={"accept_flags": True})
    return name


def start_campaign(api, workers, **fields):
    """Launch a campaign over the API. Return its address and that many trained workers."""
    usual = {"name": "Load", "skip_simple": False, "checking": False}
    fields = usual | {"rules": {"check_time": False}} | fields
    campaign = f"campaigns/{api.post('campaigns/', json=fields).json()['id']}/"
    wait_for(lambda: api.get(campaign).json()["state"] == "draft", 600)
    budget = api.get(campaign + "estimate/").json()["most_cents"]
    api.post(campaign + "launch/", json={"budget_cents": min(budget * 2, 10**9)})
    return campaign, recruit(api, campaign, workers)


def recruit(api, campaign, count):
    invited = api.post(campaign + "workers/invite/", json={"count": count}).json()
    return together(lambda person: RemoteWorker(person["link"]).train(), invited)


def together(work, people):
    with ThreadPoolExecutor(len(people)) as pool:
        return list(pool.map(work, people))


def wait_until_judged(api, campaign):
    """Return the campaign's progress once no answer is waiting."""

    def judged():
        progress = api.get(campaign + "progress/").json()
        return not progress["waiting"] and progress

    return wait_for(judged, 600, pause=0.5)


def rush(api, workers, lines, quota):
    """Let everyone work at once, and send each HIT twice at once. Return the stored answers."""
    texts = [f"The tenant shall remit {number} dollars to the landlord." for number in range(lines)]
    documents = [upload(api, "rush", texts)]
    campaign, crowd = start_campaign(api, workers, documents=documents, wanted=quota, cap=quota)

    def work(worker):
        twin, sent = RemoteWorker(worker.url), 0
        while questions := worker.take().questions:
            twin.path = worker.path
            answers = {
                item: text.replace("shall remit", "must pay") for item, text in questions.items()
            }
            together(lambda tab, answers=answers: tab.send(answers), [worker, twin])
            sent += len(answers)
        return sent

    acknowledged = sum(together(work, crowd))
    wait_until_judged(api, campaign)
    api.post("access/", json={"name": "Rush", "intended_use": "Counting the answers."})
    download = api.get("exports/answers.jsonl", params={"document": documents})
    stored = [json.loads(row) for row in download.content.splitlines()]
    assert len(stored) == acknowledged
    assert all(answer["verdict"] for answer in stored)
    return stored
