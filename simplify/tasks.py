"""Importing a module of jobs declares them."""

import simplify.editor.tasks
import simplify.runs.tasks  # noqa: F401
