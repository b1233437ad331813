from documents.models.documents import Document, Line
from documents.models.scores import Measure, Score
from documents.models.versions import Rewrite, Version

__all__ = ["Document", "Line", "Measure", "Rewrite", "Score", "Version"]
