import subprocess
import sys

TWO_WORKERS = """
import os, time
from simplify.editor import loading

if os.fork() == 0:
    loading.warm_up_with_other_workers()
    deadline = time.monotonic() + 120
    while not loading._loaded and time.monotonic() < deadline:
        time.sleep(0.05)
    os._exit(0 if loading._loaded else 1)
loading.warm_up()
os._exit(os.waitstatus_to_exitcode(os.wait()[1]))
"""


def test_opening_the_editor_in_one_web_worker_loads_its_words_in_the_others():
    assert subprocess.run([sys.executable, "-c", TWO_WORKERS], check=False).returncode == 0
