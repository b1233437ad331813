"""Downloads of the live corpus."""

from typing import Any

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.views import APIView

from documents.models import Document
from releases.access import record_download, require_access
from releases.api.filters import Filters, read_filters
from releases.exports.files import FILES, export
from releases.exports.selection import Selection
from web.downloads import download


class FileView(APIView):
    """The address says what kind of file it is, whatever the client's Accept header says."""

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)


class Export(FileView):
    """Download a table as it stands now. Anyone who has asked for access.

    Restricted documents are included only for those who have accepted the data licence. Repeat a
    filter to match any of several values.
    """

    @extend_schema(
        parameters=[
            OpenApiParameter("file", str, OpenApiParameter.PATH, enum=list(FILES)),
            Filters,
        ],
        responses={(200, file.format.content_type): OpenApiTypes.BINARY for file in FILES.values()},
    )
    def get(self, request: Request, file: str) -> StreamingHttpResponse:
        if file not in FILES:
            raise NotFound(f"There is no such export. Choose one of: {', '.join(FILES)}.")
        access, filters = require_access(request.user), read_filters(request.query_params)
        content = export(FILES[file], Selection(Document.objects.open_to(request.user), **filters))
        record_download(access, file, filters)
        return download(content, file, FILES[file].format.content_type)
