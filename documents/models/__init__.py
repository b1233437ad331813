from documents.models.documents import Document, Line
from documents.models.lookup import Fingerprint, Indexing
from documents.models.scores import Measure, Score
from documents.models.uploads import Upload, UploadFile
from documents.models.versions import Rewrite, Sentence, Version

__all__ = [
    "Document",
    "Fingerprint",
    "Indexing",
    "Line",
    "Measure",
    "Rewrite",
    "Score",
    "Sentence",
    "Upload",
    "UploadFile",
    "Version",
]
