"""Schemathesis against a throwaway site on loopback."""

import os
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path

import httpx

from tests.stack import Site, wait_for

CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
]
EXAMPLES = 4
SECONDS = 1200
# With the names of real rows, requests get past "not found". The first match counts.
CONFIGURATION = """
[[operations]]
include-path-regex = "/releases/.*/data/"
parameters = { "path.name" = "1.0", "path.file" = "pairs-test.jsonl" }

[[operations]]
include-path-regex = "/(releases|leaderboards)/"
parameters = { "path.name" = "1.0", "path.id" = 1, "path.other" = 2 }

[[operations]]
include-path-regex = "/documents/.*/withdraw/"
parameters = { "path.name" = "spare", "path.slug" = "plain" }

[[operations]]
include-name = "DELETE /api/v1/drafts/{id}/"
parameters = { "path.id" = 2 }

[[operations]]
include-path-regex = "/simplifiers/.*/rules/"
parameters = { "path.system" = "lexical" }

[[operations]]
include-path-regex = "/documents/"
parameters = { "path.name" = "lease", "path.slug" = "plain" }

[[operations]]
include-path-regex = "/measures/"
parameters = { "path.name" = "cloze" }

[[operations]]
include-path-regex = "/(campaigns|pools|drafts)/"

[operations.parameters]
"path.id" = 1
"path.campaign_id" = 1
"path.pool_id" = 1
"path.answer_id" = 1
"""
# These would end the life of the token, the account or the release, which other requests need.
SPARED = "/account/(token|erase)/|/releases/.*/withdraw/"
# A request that is throttled would test nothing.
SETTINGS = """
from corpus_site.settings import *
RATE_LIMITS = dict.fromkeys(RATE_LIMITS, (1_000_000, 60))
"""
ADD_A_DOCUMENT = """
from tests.factories import SIMPLE_LEASE, make_document
from tests.releases.corpus import add_version
add_version(make_document(name="{}", part="test"), SIMPLE_LEASE)
"""


def main(paths: str, examples: int) -> int:
    # Without the operator's keys, no request can reach a marketplace or a bucket.
    keys = [name for name in os.environ if name.startswith(("AWS_", "CORPUS_", "PROLIFIC_"))]
    for name in keys:
        del os.environ[name]
    with Site(AWS_SHARED_CREDENTIALS_FILE=os.devnull, AWS_CONFIG_FILE=os.devnull) as site:
        (site.folder / "unthrottled.py").write_text(SETTINGS)
        site.env["DJANGO_SETTINGS_MODULE"] = "unthrottled"
        api = site.serve("--demo").administrator()
        site.corpus("shell", "-c", ADD_A_DOCUMENT.format("lease"))
        api.post("access/", json={"name": "Schemathesis", "intended_use": "Checking the API"})
        api.post("releases/", json={"name": "1.0"})
        wait_for(lambda: httpx.get(f"{api.base_url}leaderboards/1.0/").is_success)
        site.corpus("shell", "-c", ADD_A_DOCUMENT.format("spare"))
        api.post("measures/", json={"name": "cloze", "title": "Cloze", "description": "Gaps"})
        api.post("drafts/", json={"document": "lease"})
        (site.folder / "schemathesis.toml").write_text(CONFIGURATION)
        command = [
            *(Path(sys.executable).with_name("schemathesis"), "run", f"{api.base_url}schema/"),
            *("--header", f"Authorization: {api.headers['Authorization']}"),
            *("--checks", ",".join(CHECKS), "--phases", "coverage,fuzzing"),
            *("--max-examples", str(examples), "--seed", "1", "--max-redirects", "0"),
            *("--include-path-regex", paths, "--exclude-path-regex", SPARED),
            *("--request-timeout", "60"),
            *("--suppress-health-check", "all", "--continue-on-failure"),
        ]
        failed = subprocess.run(command, cwd=site.folder, timeout=SECONDS).returncode
        if failed:
            print(site.log("web")[-5000:], file=sys.stderr)
    print("Found faults: see above." if failed else "No server error, and no mismatch.")
    return failed


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", help="Unused. The other benchmarks take it.")
    parser.add_argument("--paths", default="/", help="A regular expression. Default: all.")
    parser.add_argument("--examples", type=int, default=EXAMPLES, help="For each operation.")
    arguments = parser.parse_args()
    sys.exit(main(arguments.paths, arguments.examples))
