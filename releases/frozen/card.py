"""A release's dataset card. Its header tells Hugging Face `datasets` how to load each table."""

import json
from collections import defaultdict
from typing import Any

from django.template.loader import render_to_string

from accounts.licence import DATA_LICENCE
from documents.licences import LICENCES
from readability.measures import MEASURES
from releases.citing import bibtex
from releases.tables import LISTS, PAIRS, Column, release_tables

SPLITS = {None: "train", "train": "train", "dev": "validation", "test": "test"}
DTYPES = {"text": "string", "integer": "int64", "number": "float64", "boolean": "bool"}


def dataset_card(manifest: dict[str, Any]) -> str:
    splits = defaultdict(list)
    for file in manifest["files"]:
        splits[file["table"]].append({"split": SPLITS[file["part"]], "path": file["path"]})
    tables = [
        table
        for table in release_tables(manifest["format_version"]).values()
        if table.name in splits
    ]
    header = {
        "pretty_name": f"Everyday Corpus {manifest['name']}",
        "language": ["en"],
        "license": "other",
        "tags": ["text-simplification"],
        "configs": [
            {
                "config_name": table.name,
                "data_files": splits[table.name],
                "default": table.name == PAIRS.name,
            }
            for table in tables
        ],
        # Stated, because a column may be null throughout the rows that the loader guesses from.
        "dataset_info": [
            {"config_name": table.name, "features": [_feature(c) for c in table.columns]}
            for table in tables
        ],
    }
    context = manifest | {
        # JSON is valid YAML.
        "header": "\n".join(f"{key}: {json.dumps(value)}" for key, value in header.items()),
        "tables": tables,
        "licences": [(key, LICENCES[key], count) for key, count in manifest["licences"].items()],
        "data_licence": DATA_LICENCE,
        "citation": bibtex(manifest),
    }
    return render_to_string("releases/card.md", context)


def _feature(column: Column) -> dict[str, Any]:
    if column.type == "json":  # The one such column in a release holds a score for each measure.
        return {"name": column.name, "struct": [{"name": m, "dtype": "float64"} for m in MEASURES]}
    if column.type in LISTS:
        return {"name": column.name, "sequence": DTYPES[LISTS[column.type]]}
    return {"name": column.name, "dtype": DTYPES[column.type]}
