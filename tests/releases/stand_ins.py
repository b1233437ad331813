"""The Hugging Face Hub and Zenodo, as far as sending a release uses them."""

import base64
import hashlib
import json
import re
from urllib.parse import urlsplit

from tests.hits.stand_ins.server import Refusal, StandIn

TOKEN = "token-of-the-stand-in"


class Service(StandIn):
    def route(self, method, path, headers, body):
        if headers.get("Authorization") != f"Bearer {TOKEN}":
            raise Refusal(401, {"message": "Bad token", "error": "Bad token"})
        for operation, pattern in self.ROUTES.items():
            if found := re.fullmatch(pattern, f"{method} {urlsplit(path).path}"):
                return operation, found.groupdict() | {"body": body}
        return self.require(False, f"Unknown request: {method} {path}")

    def refusal(self, message):
        return Refusal(400, {"message": message, "error": message})


class Hub(Service):
    """The replies are those that huggingface_hub's source reads. It has one repository."""

    _REPOSITORY = "/api/datasets/lab/everyday"
    ROUTES = {
        "create": "POST /api/repos/create",
        "validate": "POST /api/validate-yaml",
        "info": f"GET {_REPOSITORY}(/revision/main)?",
        "tree": f"GET {_REPOSITORY}/tree/main",
        "preupload": f"POST {_REPOSITORY}/preupload/main",
        "commit": f"POST {_REPOSITORY}/commit/main",
        "tag": f"POST {_REPOSITORY}/tag/(?P<revision>\\w+)",
    }
    files, is_private, commits = None, False, 0

    def create(self, body):
        asked, reply = json.loads(body), {"url": f"{self.url}/datasets/lab/everyday"}
        self.require(asked["type"] == "dataset", "A release is a data set")
        if self.files is not None:
            return 409, reply | {"error": "You already created this dataset repo"}
        self.files, self.tags = {".gitattributes": b""}, {}
        self.is_private = asked.get("visibility") == "private" or asked.get("private", False)
        return 200, reply

    def validate(self, body):
        return 200, {}

    def info(self, body):
        return 200, {"id": "lab/everyday", "sha": f"{self.commits:040}", "private": self.is_private}

    def _oid(self, path):
        data = self.files.get(path)
        return data and hashlib.sha1(b"blob %d\0%s" % (len(data), data)).hexdigest()

    def tree(self, body):
        return 200, [{"type": "file", "path": path, "size": 1, "oid": "0"} for path in self.files]

    def preupload(self, body):
        paths = [file["path"] for file in json.loads(body)["files"]]
        how = {"uploadMode": "regular", "shouldIgnore": False}
        return 200, {"files": [how | {"path": path, "oid": self._oid(path)} for path in paths]}

    def commit(self, body):
        for step in map(json.loads, body.splitlines()):
            if step["key"] == "file":
                self.files[step["value"]["path"]] = base64.b64decode(step["value"]["content"])
            elif step["key"] == "deletedFile":
                del self.files[step["value"]["path"]]
        self.commits += 1
        oid = f"{self.commits:040}"
        return 200, {
            "commitUrl": f"{self.url}/datasets/lab/everyday/commit/{oid}",
            "commitOid": oid,
        }

    def tag(self, revision, body):
        if (name := json.loads(body)["tag"]) in self.tags:
            return 409, {"error": "Tag exists"}
        self.tags[name] = int(revision)
        return 200, {}


class Zenodo(Service):
    """After https://developers.zenodo.org."""

    _ONE = "/api/deposit/depositions/(?P<number>\\d+)"
    ROUTES = {
        "create": "POST /api/deposit/depositions",
        "read": f"GET {_ONE}",
        "update": f"PUT {_ONE}",
        "upload": "PUT /api/files/(?P<number>\\d+)/(?P<name>[\\w.-]+)",
        "publish": f"POST {_ONE}/actions/publish",
    }
    REQUIRED = {"upload_type", "title", "creators", "description", "access_right", "license"}

    def __init__(self):
        super().__init__()
        self.records, self.files = {}, {}

    def create(self, body):
        number = str(self.calls["create"])
        self.records[number] = {
            "id": int(number),
            "submitted": False,
            "metadata": {"prereserve_doi": {"doi": f"10.5281/zenodo.{number}"}},
            "links": {
                "html": f"{self.url}/deposit/{number}",
                "bucket": f"{self.url}/api/files/{number}",
            },
        }
        return 201, self.records[number]

    def read(self, number, body):
        return (200, self.records[number]) if number in self.records else (404, {})

    def _draft(self, number):
        self.require(not self.records[number]["submitted"], "A published record is frozen")
        return self.records[number]

    def update(self, number, body):
        record = self._draft(number)
        reserved = {"prereserve_doi": record["metadata"]["prereserve_doi"]}
        record["metadata"] = json.loads(body)["metadata"] | reserved
        return 200, record

    def upload(self, number, name, body):
        self._draft(number)
        self.files[number, name] = body
        return 201, {"key": name, "checksum": f"md5:{hashlib.md5(body).hexdigest()}"}

    def publish(self, number, body):
        record = self._draft(number)
        metadata = record["metadata"]
        self.require(metadata.keys() >= self.REQUIRED, "Some metadata is required")
        self.require(any(owner == number for owner, _ in self.files), "A record needs a file")
        record |= {"submitted": True, "doi": metadata.get("doi", metadata["prereserve_doi"]["doi"])}
        return 202, record
