"""Turkle, for its export. Its answers are put straight into its database, as ours are."""

import json
import subprocess
from collections.abc import Sequence

import httpx

from benchmarks.data import ANSWERS_PER_LINE, Asset
from benchmarks.peers.install import ENVIRONMENT, install
from tests.stack import Processes, free_port, wait_for

# Turkle's wheel comes with no site, so this is the least one that serves its API.
SITE = """
SECRET_KEY = "only-for-this-benchmark"
ALLOWED_HOSTS = ["127.0.0.1"]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "turkle.sqlite3"}}
INSTALLED_APPS = [
    "turkle", "guardian", "rest_framework", "rest_framework.authtoken",
    *(f"django.contrib.{app}" for app in ("auth", "contenttypes", "sessions")),
]
AUTHENTICATION_BACKENDS = [
    "django.contrib.auth.backends.ModelBackend", "guardian.backends.ObjectPermissionBackend",
]
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["rest_framework.authentication.TokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAdminUser"],
}
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
ROOT_URLCONF = "turkle.api.urls"
"""
FILL = """
import json
from django.contrib.auth.models import User
from rest_framework.authtoken.models import Token
from turkle.models import Batch, Project, Task, TaskAssignment

rows = json.load(open("rows.json"))
admin = User.objects.create_superuser("admin")
Token.objects.create(user=admin, key="benchmark")
workers = [User.objects.create(username=f"worker{n}") for n in range(len(rows[0][1]))]
project = Project.objects.create(name="Lines", html_template='${s1} <input name="a1">')
batch = Batch.objects.create(project=project, name="Lines", filename="lines.csv")
tasks = Task.objects.bulk_create(
    Task(batch=batch, completed=True, input_csv_fields={"s1": line}) for line, _ in rows
)
TaskAssignment.objects.bulk_create(
    TaskAssignment(task=task, assigned_to=worker, completed=True, answers={"a1": text, "c1": "4"})
    for task, (_, texts) in zip(tasks, rows)
    for worker, text in zip(workers, texts)
)
"""


class Turkle(Processes):
    def start_server(self, lines: Sequence[str], asset: Asset) -> None:
        commands, port = install("turkle", "turkle==3.1.0", "gunicorn"), free_port()
        rows = [(line, [asset.answer(line, n) for n in range(ANSWERS_PER_LINE)]) for line in lines]
        (self.folder / "rows.json").write_text(json.dumps(rows))
        (self.folder / "turkle_settings.py").write_text(SITE)
        env = ENVIRONMENT | {"PYTHONPATH": ".", "DJANGO_SETTINGS_MODULE": "turkle_settings"}
        for arguments in (["migrate", "-v0"], ["shell", "-v0", "-c", FILL]):
            subprocess.run(
                [commands / "django-admin", *arguments], env=env, cwd=self.folder, check=True
            )
        server = [commands / "gunicorn", "-b", f"127.0.0.1:{port}"]
        server += ["--workers", 2, "--threads", 8, "--timeout", 600]
        self.start("web", [*server, "django.core.wsgi:get_wsgi_application()"], env=env)
        headers = {"Authorization": "Token benchmark"}
        self.api = httpx.Client(base_url=f"http://127.0.0.1:{port}", headers=headers, timeout=600)
        wait_for(lambda: self.api.get("/batches/").is_success)

    def export(self) -> int:
        """Return how many answers came."""
        return self.api.get("/batches/1/results/").raise_for_status().content.count(b"\n") - 1
