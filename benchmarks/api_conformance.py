"""Schemathesis against a throwaway site on loopback: `python -m benchmarks.api_conformance`."""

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
EXAMPLES = 15
SECONDS = 1200
# With the names of real rows, requests get past "not found".
CONFIGURATION = """
[[operations]]
include-path-regex = "/releases/.*/data/"
parameters = { "path.name" = "1.0", "path.file" = "pairs-test.jsonl" }

[[operations]]
include-path-regex = "/(releases|leaderboards)/"
parameters = { "path.name" = "1.0" }

[[operations]]
include-path-regex = "/documents/"
parameters = { "path.name" = "lease" }
"""
# The first would end the token's life, and the second the release's.
SPARED = "/account/token/|/releases/.*/withdraw/"
ADD_A_REFERENCE = """
from tests.factories import SIMPLE_LEASE, make_document
from tests.releases.corpus import add_version
add_version(make_document(name="lease", part="test"), SIMPLE_LEASE)
"""


def main(paths: str) -> int:
    # Without the operator's keys, no request can reach a marketplace or a bucket.
    keys = [name for name in os.environ if name.startswith(("AWS_", "CORPUS_", "PROLIFIC_"))]
    for name in keys:
        del os.environ[name]
    with Site(AWS_SHARED_CREDENTIALS_FILE=os.devnull, AWS_CONFIG_FILE=os.devnull) as site:
        api = site.serve("--demo").administrator()
        site.corpus("shell", "-c", ADD_A_REFERENCE)
        api.post("access/", json={"name": "Schemathesis", "intended_use": "Checking the API"})
        api.post("releases/", json={"name": "1.0"})
        wait_for(lambda: httpx.get(f"{api.base_url}leaderboards/1.0/").is_success)
        (site.folder / "schemathesis.toml").write_text(CONFIGURATION)
        command = [
            *(Path(sys.executable).with_name("schemathesis"), "run", f"{api.base_url}schema/"),
            *("--header", f"Authorization: {api.headers['Authorization']}"),
            *("--checks", ",".join(CHECKS), "--phases", "coverage,fuzzing"),
            *("--max-examples", str(EXAMPLES), "--seed", "1", "--max-redirects", "0"),
            *("--include-path-regex", paths, "--exclude-path-regex", SPARED),
            *("--suppress-health-check", "all", "--continue-on-failure"),
        ]
        failed = subprocess.run(command, cwd=site.folder, timeout=SECONDS).returncode
        if failed:
            print(site.log("web")[-5000:], file=sys.stderr)
    print(f"Target: no server error and no mismatch. {'Missed' if failed else 'Met'}.")
    return failed


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", help="Unused. The other benchmarks take it.")
    parser.add_argument("--paths", default="/", help="A regular expression. Default: all.")
    sys.exit(main(parser.parse_args().paths))
