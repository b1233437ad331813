"""Downloads of the live corpus."""

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request

from documents.models import Document
from releases.access import require_access
from releases.api.filters import Filters, read_filters
from releases.api.streams import send_file
from releases.exports.files import FILES, export
from releases.exports.selection import Selection
from web.downloads import FileView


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
        require_access(request.user)
        filters = read_filters(request.query_params)
        content = export(FILES[file], Selection(Document.objects.open_to(request.user), **filters))
        return send_file(request, content, file, FILES[file].format.content_type, filters=filters)
