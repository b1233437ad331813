from documents.models.documents import CarryOver, Document, Line
from documents.models.file_accounts import FileAccount, PagePicture
from documents.models.lookup import Fingerprint, Indexing
from documents.models.scores import Measure, Score
from documents.models.uploads import Upload, UploadFile
from documents.models.versions import Alignment, CheckedBy, Rewrite, Sentence, Version
from documents.models.withdrawable import is_taken_down, is_withdrawn

__all__ = [
    "Alignment",
    "CarryOver",
    "CheckedBy",
    "Document",
    "FileAccount",
    "Fingerprint",
    "Indexing",
    "Line",
    "Measure",
    "PagePicture",
    "Rewrite",
    "Score",
    "Sentence",
    "Upload",
    "UploadFile",
    "Version",
    "is_taken_down",
    "is_withdrawn",
]
