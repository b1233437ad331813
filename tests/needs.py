"""Parts that a machine may lack. A test skips without them, except in CI, where it fails."""

import os

import pytest


def require(present, what):
    if present:
        return
    if os.environ.get("CORPUS_TEST_REQUIRE_ALL"):
        pytest.fail(f"{what} is missing, and this run requires every part.")
    pytest.skip(f"{what} is not installed")
