"""Vocabulary lists and glossaries. Each belongs to one person, and is not found by anyone else."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import generics
from rest_framework.parsers import MultiPartParser

from accounts.roles import signed_in
from simplify.editor.api.serializers import WordListSerializer
from simplify.editor.word_lists import add_word_list, delete_word_list
from simplify.models import WordList


class WordLists(generics.ListCreateAPIView):
    """Your vocabulary lists and glossaries. Anyone with an account."""

    serializer_class = WordListSerializer
    parser_classes = [MultiPartParser]
    queryset = WordList.objects.none()
    rate_scope = "upload"

    def get_queryset(self) -> QuerySet[WordList]:
        return signed_in(self.request).word_lists.defer("entries")

    def perform_create(self, serializer: Any) -> None:
        serializer.instance = add_word_list(signed_in(self.request), **serializer.validated_data)


class OneWordList(generics.DestroyAPIView):
    """Delete a list or a glossary. Drafts that use it go back to the built-in one. Its owner."""

    serializer_class = WordListSerializer

    def get_object(self) -> WordList:
        own = signed_in(self.request).word_lists.defer("entries")
        return get_object_or_404(own, pk=self.kwargs["id"])

    def perform_destroy(self, instance: WordList) -> None:
        delete_word_list(instance)
