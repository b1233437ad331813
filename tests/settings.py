import atexit
import os
import shutil
import tempfile

os.environ["CORPUS_DATA_DIR"] = tempfile.mkdtemp(prefix="corpus-test-")
atexit.register(shutil.rmtree, os.environ["CORPUS_DATA_DIR"], ignore_errors=True)
# Never the developer's own database. CORPUS_TEST_DATABASE_URL runs the suite on PostgreSQL.
os.environ["DATABASE_URL"] = os.environ.get("CORPUS_TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = os.environ["CORPUS_PUBLIC_URL"] = ""

from corpus_site.settings import *  # noqa: E402, F403
from corpus_site.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
JUDGING_NICENESS = 0  # Or a busy machine would starve the tests.
if not os.environ["DATABASE_URL"]:
    # A file, as in real use: threads and the live server need SQLite's real locking.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
