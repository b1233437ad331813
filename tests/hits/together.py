from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection


def together(actions):
    """Start the actions at the same moment, each on its own database connection."""
    barrier = Barrier(len(actions))

    def run(action):
        barrier.wait()
        try:
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))
