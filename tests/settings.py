from corpus_site.settings import *  # noqa: F403
