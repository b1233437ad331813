"""The leaderboard of each release."""

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, status
from rest_framework.exceptions import NotFound
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Role
from accounts.roles import role_permission, signed_in
from corpus_text.errors import InputError
from evaluation.api import serializers
from evaluation.leaderboard.entries import enter_system, read_outputs, remove_entry
from evaluation.leaderboard.lines import lines_to_simplify, parallel_files, side_by_side
from evaluation.leaderboard.ratings import rate_entries
from evaluation.leaderboard.results import compare_entries
from evaluation.models import Board, BoardLine, Entry
from releases.access import require_access
from releases.api.releases import available_release
from releases.api.streams import send_file
from releases.exports.files import PARALLEL, TEXT
from web.downloads import FileView
from web.rates import address
from web.serializers import valid


def _board(name: str) -> Board:
    board = Board.objects.filter(release=available_release(name)).first()
    if board is None or board.state == Board.State.PREPARING:
        raise NotFound("This leaderboard is being prepared. Try again in a moment.", "preparing")
    if board.state == Board.State.EMPTY:
        raise NotFound("This release has no held-out line with a reference to score against.")
    return board


class Boards(generics.ListAPIView):
    """The releases that have a leaderboard. Anyone."""

    permission_classes = [AllowAny]
    serializer_class = serializers.BoardSerializer
    queryset = Board.objects.available().select_related("release")


class OneBoard(generics.RetrieveAPIView):
    """What a release's leaderboard is scored on. Anyone."""

    permission_classes = [AllowAny]
    serializer_class = serializers.BoardSerializer

    def get_object(self) -> Board:
        return _board(self.kwargs["name"])


class LinesToSimplify(FileView):
    """The lines to simplify. Anyone who has asked for access; restricted ones need the licence."""

    @extend_schema(responses={(200, TEXT.content_type): OpenApiTypes.BINARY})
    def get(self, request: Request, name: str) -> StreamingHttpResponse:
        require_access(request.user)
        text = lines_to_simplify(_board(name), request.user)
        return send_file(request, [text], f"leaderboard-{name}.txt", TEXT.content_type)


class ParallelFiles(FileView):
    """The lines and their references in ASSET's layout, for `corpus evaluate`. As for the lines."""

    @extend_schema(responses={(200, PARALLEL.content_type): OpenApiTypes.BINARY})
    def get(self, request: Request, name: str) -> StreamingHttpResponse:
        require_access(request.user)
        content = parallel_files(_board(name), request.user)
        return send_file(request, content, f"leaderboard-{name}.zip", PARALLEL.content_type)


@extend_schema(parameters=[serializers.LineFilters])
class Lines(generics.ListAPIView):
    """Each line, with its references and every system's output. Anyone.

    Restricted lines are included only for those who have accepted the data licence. It is
    empty if the references are held back.
    """

    permission_classes = [AllowAny]
    serializer_class = serializers.BoardLineSerializer
    queryset = BoardLine.objects.none()

    def get_queryset(self) -> QuerySet[BoardLine]:
        filters = valid(serializers.LineFilters, self.request.query_params)
        board = _board(self.kwargs["name"])
        return side_by_side(board, self.request.user, **filters.validated_data)


class Entries(generics.ListAPIView):
    """The entries and their scores. Anyone."""

    permission_classes = [IsAuthenticatedOrReadOnly]
    serializer_class = serializers.EntrySerializer
    queryset = Entry.objects.none()
    rate_scope = "upload"

    def get_queryset(self) -> QuerySet[Entry]:
        return _board(self.kwargs["name"]).entries.prefetch_related("rating_campaigns")

    @extend_schema(
        request=serializers.NewEntrySerializer, responses={201: serializers.EntrySerializer}
    )
    def post(self, request: Request, name: str) -> Response:
        """Enter a system's outputs, which a job then scores. Anyone who has asked for access."""
        require_access(request.user)
        board = _board(name)
        fields = valid(serializers.NewEntrySerializer, request.data).validated_data
        if "file" in fields:
            fields["outputs"] = read_outputs(board, fields.pop("file"))
        entry = enter_system(board, signed_in(request), address(request), **fields)
        return Response(self.get_serializer(entry).data, status.HTTP_201_CREATED)


class OneEntry(generics.RetrieveDestroyAPIView):
    """Anyone may read an entry. Its owner or a moderator may remove it."""

    permission_classes = [IsAuthenticatedOrReadOnly]
    serializer_class = serializers.EntrySerializer

    def get_object(self) -> Entry:
        return get_object_or_404(_board(self.kwargs["name"]).entries, pk=self.kwargs["id"])

    def perform_destroy(self, entry: Entry) -> None:
        remove_entry(entry, self.request.user)


class Comparison(APIView):
    """This entry's scores less another's, with a paired bootstrap test of each. Anyone."""

    permission_classes = [AllowAny]

    @extend_schema(responses=serializers.DifferenceSerializer(many=True))
    def get(self, request: Request, name: str, id: int, other: int) -> Response:
        entries = _board(name).entries
        differences = compare_entries(*(get_object_or_404(entries, pk=pk) for pk in (id, other)))
        return Response([{"metric": key, **gap._asdict()} for key, gap in differences.items()])


class Ratings(APIView):
    """Draft a campaign in which people rate some entries on the same lines. Organisers."""

    permission_classes = [role_permission(Role.ORGANISER)]

    @extend_schema(
        request=serializers.EntryRatingSerializer,
        responses={201: serializers.RatingCampaignSerializer},
    )
    def post(self, request: Request, name: str) -> Response:
        board = _board(name)
        given = valid(serializers.EntryRatingSerializer, request.data).validated_data
        wanted = set(given["entries"])
        entries = [entry for entry in board.entries.all() if entry.pk in wanted]
        if unknown := wanted - {entry.pk for entry in entries}:
            raise InputError(f"This leaderboard has no entry {min(unknown)}. Check its id.")
        campaign = rate_entries(board, entries, signed_in(request), given["lines"])
        return Response({"campaign": campaign.pk}, status.HTTP_201_CREATED)
