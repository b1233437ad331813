"""A release's Croissant metadata (https://mlcommons.org/croissant/1.0)."""

from pathlib import PurePosixPath
from typing import Any

from django.urls import reverse

from documents.licences import LICENCES
from releases.citing import authors_of, bibtex
from releases.tables import LISTS, Table, release_tables

_TERMS = """
    citeAs column equivalentProperty extract field fileObject fileProperty fileSet format includes
    isLiveDataset jsonPath key md5 parentField path recordSet references regex repeated replace
    samplingRate separator source subField transform
""".split()  # noqa: SIM905
CONTEXT = {
    "@language": "en",
    "@vocab": "https://schema.org/",
    "sc": "https://schema.org/",
    "cr": "http://mlcommons.org/croissant/",
    "rai": "http://mlcommons.org/croissant/RAI/",
    "dct": "http://purl.org/dc/terms/",
    "conformsTo": "dct:conformsTo",
    "data": {"@id": "cr:data", "@type": "@json"},
    "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
    "examples": {"@id": "cr:examples", "@type": "@json"},
    **{term: f"cr:{term}" for term in _TERMS},
}
DATA_TYPES = {
    "text": "sc:Text",
    "integer": "sc:Integer",
    "number": "sc:Float",
    "boolean": "sc:Boolean",
}


def croissant(manifest: dict[str, Any]) -> dict[str, Any]:
    documents = "Model-written sample" if manifest["is_sample"] else "Everyday"
    tables = release_tables(manifest["format_version"])
    return {
        "@context": CONTEXT,
        "@type": "sc:Dataset",
        "conformsTo": "http://mlcommons.org/croissant/1.0",
        "name": f"everyday-corpus-{manifest['name']}",
        "description": f"{documents} documents with simplifications aligned line by line.",
        "version": f"{manifest['format_version']}.0.0+{manifest['hash'][:12]}",
        "datePublished": manifest["date"],
        "citeAs": bibtex(manifest),
        "url": _url(manifest),
        "creator": [
            {"@type": "sc:Person", "name": f"{given} {family}"}
            if given
            else {"@type": "sc:Organization", "name": family}
            for family, given in authors_of(manifest)
        ],
        "license": [LICENCES[key].url or LICENCES[key].title for key in manifest["licences"]],
        "distribution": [_file_object(file) for file in manifest["files"]],
        "recordSet": [_record_set(file, tables[file["table"]]) for file in manifest["files"]],
    }


def _url(manifest: dict[str, Any]) -> str:
    """It is required. A site with no public address has its page where `corpus serve` puts it."""
    page = "http://127.0.0.1:8000" + reverse("releases:release", args=[manifest["name"]])
    return manifest["url"] or (f"https://doi.org/{manifest['doi']}" if manifest["doi"] else page)


def _file_object(file: dict[str, Any]) -> dict[str, Any]:
    return {
        "@type": "cr:FileObject",
        "@id": file["path"],
        "name": file["path"],
        "contentUrl": file["path"],
        "contentSize": f"{file['bytes']} B",
        "encodingFormat": "application/jsonlines",
        "sha256": file["sha256"],
    }


def _record_set(file: dict[str, Any], table: Table) -> dict[str, Any]:
    name = PurePosixPath(file["path"]).stem
    fields = [
        {
            "@type": "cr:Field",
            "@id": f"{name}/{column.name}",
            "name": column.name,
            "description": column.description,
            "dataType": DATA_TYPES[LISTS.get(column.type, column.type)],
            **({"repeated": True} if column.type in LISTS else {}),
            "source": {"fileObject": {"@id": file["path"]}, "extract": {"column": column.name}},
        }
        for column in table.columns
        if column.type != "json"
    ]
    return {
        "@type": "cr:RecordSet",
        "@id": name,
        "name": name,
        "description": table.description,
        "field": fields,
    }
