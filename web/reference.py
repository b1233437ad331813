"""The OpenAPI description as a page. Swagger UI and Redoc need inline styles, which we forbid."""

from collections import defaultdict
from functools import cache
from threading import Lock
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiJsonRenderer2, OpenApiYamlRenderer
from rest_framework.permissions import AllowAny
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.views import APIView

from web.schema import ERRORS

Schema = dict[str, Any]
RENDERERS: list[type[BaseRenderer]] = [
    OpenApiJsonRenderer2,
    OpenApiJsonRenderer,
    OpenApiYamlRenderer,
]

# All that is made here takes up to a second, and changes only with the code. drf-spectacular keeps
# its state on the views' classes, so two threads must never describe them at once.
_making = Lock()


class Field(NamedTuple):
    name: str
    type: str
    required: bool
    description: str


class Endpoint(NamedTuple):
    method: str
    path: str
    paragraphs: list[str]
    is_public: bool
    sections: dict[str, list[Field]]
    replies: list[str]

    @property
    def gist(self) -> str:
        """The first sentence of its description."""
        return " ".join(self.paragraphs[0].split()).partition(". ")[0].removesuffix(".")


class Description(APIView):
    """The OpenAPI description, in JSON unless YAML is asked for. Anyone."""

    schema = None
    permission_classes = [AllowAny]
    renderer_classes = RENDERERS

    def get(self, request: Request) -> HttpResponse:
        renderer = request.accepted_renderer
        with _making:
            content = _rendered(renderer.media_type)
        charset = f"; charset={renderer.charset}" if renderer.charset else ""
        return HttpResponse(content, content_type=renderer.media_type + charset)


@require_safe
def api_reference(request: HttpRequest) -> HttpResponse:
    """Anyone."""
    with _making:
        endpoints = _endpoints()
    return render(request, "web/reference.html", {"endpoints": endpoints, "errors": ERRORS})


@cache
def _description() -> Schema:
    return SchemaGenerator().get_schema(public=True)


@cache
def _rendered(media_type: str) -> str | bytes:
    (renderer,) = (each for each in RENDERERS if each.media_type == media_type)
    return renderer().render(_description(), renderer_context={})


@cache
def _endpoints() -> SafeString:
    return render_to_string("web/reference_endpoints.html", {"groups": _groups()})


def _groups() -> dict[str, list[Endpoint]]:
    description = _description()
    named = description["components"]["schemas"]
    groups = defaultdict(list)
    for path, operations in description["paths"].items():
        for method, operation in operations.items():
            group = operation["tags"][0].replace("-", " ")
            groups[group].append(_endpoint(method, path, operation, named))
    return dict(sorted(groups.items()))


def _endpoint(method: str, path: str, operation: Schema, named: Schema) -> Endpoint:
    parameters = [
        Field(
            parameter["name"],
            _type(_resolve(parameter["schema"], named), named),
            parameter.get("required", False),
            parameter.get("description", ""),
        )
        for parameter in operation.get("parameters", [])
    ]
    successes = {code: reply for code, reply in operation["responses"].items() if code < "300"}
    sections = {
        "Parameters": parameters,
        "Request body": _content_fields(operation.get("requestBody", {}), named),
        "Response": _content_fields(next(iter(successes.values()), {}), named),
    }
    return Endpoint(
        method.upper(),
        path,
        operation.get("description", "").split("\n\n"),
        {} in operation.get("security", [{}]),
        {title: fields for title, fields in sections.items() if fields},
        [f"{code} {', '.join(reply.get('content', []))}" for code, reply in successes.items()],
    )


def _content_fields(holder: Schema, named: Schema) -> list[Field]:
    first: Schema = next(iter(holder.get("content", {}).values()), {})
    return _fields(first.get("schema", {}), named, "")


def _fields(schema: Schema, named: Schema, prefix: str) -> list[Field]:
    """List an object's fields, with those of the objects inside it as `results[].name`."""
    schema = _resolve(schema, named)
    if "items" in schema:
        return _fields(schema["items"], named, f"{prefix}[]")
    fields = []
    for name, inner in schema.get("properties", {}).items():
        inner, path = _resolve(inner, named), f"{prefix}.{name}".lstrip(".")
        required = name in schema.get("required", [])
        fields.append(Field(path, _type(inner, named), required, inner.get("description", "")))
        fields += _fields(inner, named, path)
    return fields


def _resolve(schema: Schema, named: Schema) -> Schema:
    first = (schema.get("allOf") or schema.get("oneOf") or [schema])[0]
    return named.get(first.get("$ref", "").rpartition("/")[2], first) | schema


def _type(schema: Schema, named: Schema) -> str:
    if "items" in schema:
        return f"list of {_type(_resolve(schema['items'], named), named)}"
    name = " | ".join(map(str, schema.get("enum", []))) or schema.get("type", "any")
    name = "file" if schema.get("format") == "binary" else name
    return f"{name}, or null" if schema.get("nullable") else name
