"""The `corpus` command."""

import io
import os
import sys

from django.core.management import execute_from_command_line, load_command_class

from jobs.collector import collect_seldom

# These work on plain files. They skip the settings, so they start fast and create no data folder.
FILE_COMMANDS = {
    "align": "documents",
    "build_word_tables": "simplify",
    "check_answers": "quality",
    "evaluate": "evaluation",
    "fetch_models": "simplify",
    "fit_readability": "readability",
    "fit_meaning": "quality",
    "fit_word_ranker": "simplify",
    "readability": "readability",
    "sentences": "documents",
    "simplify": "simplify",
    "substitutes": "simplify",
    "train_decisions": "simplify",
    "train_simplifier": "simplify",
}


def main() -> None:
    if sys.platform == "win32":  # It has no `fcntl` or `resource`, and gunicorn does not run there.
        sys.exit("Everyday Corpus does not run on Windows, so install it on Linux instead.")
    collect_seldom()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Results are data, whatever the locale.
    name = sys.argv[1] if len(sys.argv) > 1 else ""
    if name in FILE_COMMANDS:
        load_command_class(FILE_COMMANDS[name], name).run_from_argv(sys.argv)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "corpus_site.settings")
    execute_from_command_line(sys.argv)
