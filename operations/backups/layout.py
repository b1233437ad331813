"""What a backup holds: manifest.json, a JSON Lines file for each table, and the stored files."""

from dataclasses import dataclass, field

from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

FORMAT = 1
MANIFEST = "manifest.json"
# Django rebuilds these, or they mean nothing on another instance.
LEFT_OUT_APPS = {"auth", "contenttypes", "sessions"}
LEFT_OUT_TABLES = {
    "accounts_setuplink",
    "accounts_resetrequest",
    "jobs_pulse",
    "web_receipt",
    "quality_tally",
}

Migration = tuple[str, str]  # An app, and the name of one of its migrations.


@dataclass
class Manifest:
    made_at: str
    migrations: list[Migration]  # All that had been applied. They say what the columns mean.
    columns: dict[str, list[str]] = field(default_factory=dict)  # By table.
    rows: dict[str, int] = field(default_factory=dict)  # How many, by table.
    files: list[str] = field(default_factory=list)
    simplifiers: list[str] = field(default_factory=list)  # Paths within the data folder.
    missing_files: list[str] = field(default_factory=list)
    format: int = FORMAT

    @property
    def summary(self) -> str:
        return f"{sum(self.rows.values()):,} rows and {len(self.files + self.simplifiers):,} files"


def table_entry(table: str) -> str:
    return f"tables/{table}.jsonl"


def file_entry(name: str) -> str:
    return f"files/{name}"


def models_as_of(loader: MigrationLoader, migrations: list[Migration]) -> dict[str, type[Model]]:
    """Return the models as those migrations left them, by table."""
    state = loader.graph.make_state(nodes=migrations, real_apps=loader.unmigrated_apps)
    return {
        model._meta.db_table: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.app_label not in LEFT_OUT_APPS
        and model._meta.db_table not in LEFT_OUT_TABLES
    }
