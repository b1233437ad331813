"""The tables that exports and releases are made of, and what each column means."""

from typing import Literal, NamedTuple

from documents.operations import Operation

# "texts" and "integers" are lists. A "json" value is the text of a JSON object.
ColumnType = Literal["text", "integer", "number", "boolean", "texts", "integers", "json"]
LISTS = {"texts": "text", "integers": "integer"}


class Column(NamedTuple):
    name: str
    type: ColumnType
    description: str
    since: int = 1  # The first release format that has it. Newer columns go last.


class Table(NamedTuple):
    name: str
    description: str
    columns: tuple[Column, ...]
    since: int = 1  # The first release format that has it.

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").capitalize()

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]


_DOCUMENT = Column("document", "text", "The document's name")
_LINE = Column("line", "integer", "The line's number in its document, from 1")
_VERSION = Column("version", "text", "The version's slug, unique within its document")
_ORIGINAL = Column("original", "text", "The original line")
_KIND = Column("kind", "text", "Whether it is a sentence, heading, list item or table row")
_ORIGIN = Column("origin", "text", "Who made the version: person, crowd or system")
_TARGET = Column("target_level", "integer", "The school grade that the version aims at, if any")
_SAMPLE = Column("is_sample", "boolean", "It is model-written text from the demo")
_ADDED = Column("added_at", "text", "When it was added, in ISO 8601")
_REFERENCES = Column("references", "text", "Publications that describe it")
_SIGNATURE = Column("signature", "text", "How the scores were made")
_CHECKED_BY = Column("checked_by", "text", "machine, peers or reviewer; null if not known", since=2)
FACETS = (
    Column("domain", "text", "The document's subject, such as Housing"),
    Column("type", "text", "The kind of document, such as Form"),
    Column("part", "text", "train, dev or test. It never changes once the document is released"),
    Column("licence", "text", "The document's licence, as an SPDX identifier if it has one"),
)
OF_VERSION = (_ORIGIN, _TARGET, _SAMPLE, *FACETS)
_ALIGNMENT = Column("alignment", "text", "given, confirmed, automatic or doubtful", since=2)
_HEADING = Column("heading", "text", "The nearest heading above. Null for a heading", since=2)
CONTEXT = (
    _HEADING,
    Column("lead_in", "text", "For a list item, the line or lines that lead into it", since=2),
    Column("previous_line", "text", "The original line before this one", since=2),
    Column("next_line", "text", "The original line after this one", since=2),
)
_STATISTICS = (
    Column("sentences", "integer", "Number of sentences"),
    Column("words", "integer", "Number of words"),
    Column("words_per_sentence", "number", "Mean sentence length"),
    Column("flesch_kincaid", "number", "Flesch-Kincaid grade"),
    Column("lexical_level", "number", "Reading level of the words, as a school grade"),
    Column("grammatical_level", "number", "Reading level of the grammar, as a school grade"),
    Column("level", "number", "The best overall estimate of the reading level"),
    _SIGNATURE,
)

PAIRS = Table(
    "pairs",
    "Simplifications: each rewrite beside its original line",
    (
        _DOCUMENT,
        _LINE,
        _VERSION,
        _ORIGINAL,
        Column("simplified", "text", "The rewrite. Empty if the line is deleted or merged away"),
        Column("action", "text", "rewritten, deleted or merged"),
        Column("merged_into", "integer", "The line whose rewrite holds this line's content"),
        Column("operation", "text", "deleted, split, same, reduced, enlarged or merged"),
        *OF_VERSION,
        _CHECKED_BY,
        _ALIGNMENT,
        *CONTEXT,
    ),
)
PARAGRAPH_PAIRS = Table(
    "paragraph_pairs",
    "Each paragraph, with any list that it leads into, beside a version that covers all of it",
    (
        _DOCUMENT,
        Column("first_line", "integer", "The number of its first line"),
        Column("last_line", "integer", "The number of its last line"),
        _VERSION,
        Column("original", "text", "The paragraph. Each list item starts a line"),
        Column("simplified", "text", "Its rewrite. Empty if it is deleted"),
        _HEADING,
        *OF_VERSION,
        _CHECKED_BY._replace(description="That of its least checked line"),
        _ALIGNMENT._replace(description="That of its least sure line"),
    ),
    since=2,
)
DOCUMENT_PAIRS = Table(
    "document_pairs",
    "Each document beside each version, as whole texts",
    (
        _DOCUMENT,
        _VERSION,
        Column("title", "text", "The document's title"),
        Column("original", "text", "The document, with an empty line between paragraphs"),
        Column("simplified", "text", "The version, in its own order"),
        Column("uncovered", "integers", "The lines for which the original's text stands in"),
        Column("coverage", "number", "The share of the lines that the version covers"),
        *OF_VERSION,
    ),
    since=2,
)
# A deletion has no text to compare with, and a merge is a rewrite of more than one line.
NOT_REFERENCES = frozenset({Operation.DELETED.value, Operation.MERGED.value})

LINES = Table(
    "lines",
    "Originals: every line of every document",
    (
        _DOCUMENT,
        _LINE,
        Column("paragraph", "integer", "Lines of one paragraph share this number"),
        _KIND,
        Column("text", "text", "The line"),
        Column("level", "number", "The line's reading level, as a school grade"),
        *FACETS,
    ),
)
DOCUMENTS = Table(
    "documents",
    "Statistics and sources of the documents",
    (
        Column("name", "text", "The name that other tables know the document by"),
        Column("title", "text", "Its title"),
        *FACETS,
        Column("redistributable", "boolean", "False if the data licence restricts its text"),
        Column("source", "text", "Where it came from"),
        Column("accessed_on", "text", "When it was fetched from there, in ISO 8601"),
        _ADDED,
        Column("supersedes", "text", "The document that this one corrects"),
        Column("line_count", "integer", "Number of lines"),
        *_STATISTICS,
    ),
)
VERSIONS = Table(
    "versions",
    "Statistics and methods of the simplified versions",
    (
        _DOCUMENT,
        _VERSION,
        Column("title", "text", "Its title"),
        _ORIGIN,
        _TARGET,
        Column("method", "text", "How it was made"),
        _REFERENCES,
        Column("comments", "text", "Its contributor's remarks"),
        _ADDED,
        _SAMPLE,
        Column("is_selection", "boolean", "Picked from rewrites that other versions hold"),
        Column("is_partial", "boolean", "It came unaligned, and says that it leaves lines out"),
        Column("covered", "integer", "Number of lines that it covers"),
        *_STATISTICS,
        Column("before", "json", "The original's scores on the same lines"),
    ),
)
SENTENCES = Table(
    "sentences",
    "Versions that came unaligned, in their own order, with each sentence's link",
    (
        _DOCUMENT,
        _VERSION,
        Column("number", "integer", "The sentence's number in its version, from 1"),
        _KIND,
        Column("text", "text", "The sentence"),
        Column("lines", "integers", "The lines that it came from. Empty if it was inserted"),
        Column("confidence", "number", "In its link, from 0 to 1. It is 1 if a person made it"),
        Column("paragraph", "integer", "Sentences of one paragraph share this number", since=2),
        Column("is_confirmed", "boolean", "A person made or checked its link", since=2),
    ),
)
SCORES = Table(
    "scores",
    "Every readability score, computed or contributed",
    (
        _DOCUMENT,
        Column("version", "text", "The version that was scored, or null for the original"),
        Column("measure", "text", "The measure's name"),
        Column("value", "number", "The score"),
        _SIGNATURE,
    ),
)
MEASURES = Table(
    "measures",
    "What each readability measure is",
    (
        Column("name", "text", "The name that scores know the measure by"),
        Column("title", "text", "Its title"),
        Column("description", "text", "What it measures"),
        _REFERENCES,
        Column("is_computed", "boolean", "False if someone contributed it"),
    ),
)
ANSWERS = Table(
    "answers",
    "Every crowd answer, with its confidence, time, findings and verdict",
    (
        _DOCUMENT,
        _LINE,
        Column("pool", "integer", "Answers in one pool were judged by one set of rules"),
        Column("task", "text", "simplify, rate, substitute or define"),
        _SAMPLE,
        _ORIGINAL,
        Column("details", "json", "What else was shown, for tasks other than simplify"),
        Column("author", "text", "A random pseudonym, different in each pool"),
        Column("answer", "text", "What the author wrote"),
        Column("already_simple", "boolean", "The author left the line as it was"),
        Column("ratings", "json", "The ratings given, for the rate task"),
        Column("confidence", "integer", "The author's confidence, from 1 to 5"),
        Column("seconds", "number", "Time taken"),
        Column("meaning", "number", "From 0 to 1; higher is more faithful"),
        Column("verdict", "text", "accepted, held or excluded; null until it is judged"),
        Column("findings", "texts", "The ids of the checks that it failed"),
        Column("fixes", "text", "The answer that it is a mended copy of, if any"),
        _CHECKED_BY,
        Column("first_key_seconds", "number", "Time until its first input; null if not kept", 2),
        Column("corrections", "integer", "Runs of deleting while it was written", since=2),
        Column("away_seconds", "number", "Time for which the HIT's tab was hidden", since=2),
    ),
)
VOTES = Table(
    "votes",
    "Every vote on a crowd answer, in checking and in audits",
    (
        _DOCUMENT,
        _LINE,
        Column("pool", "integer", "The answer's pool"),
        _SAMPLE,
        Column("question", "text", "check, compare, mend or audit"),
        _ORIGINAL,
        Column("answer", "text", "The answer that was shown"),
        Column("rival", "text", "In a comparison, the other answer"),
        Column("voter", "text", "A random pseudonym, as an answer's author has"),
        Column("choice", "text", "Such as same, ungrammatical or different"),
        Column("lost", "texts", "The runs of words that were marked in the original"),
        Column("added", "texts", "The runs of words that were marked in the answer"),
        Column("trust", "number", "From 0 to 1, by the voter's record. Under 0.1 it is ignored"),
        Column("seconds", "number", "Time taken"),
    ),
)

TABLES = {
    t.name: t
    for t in (
        PAIRS,
        PARAGRAPH_PAIRS,
        DOCUMENT_PAIRS,
        LINES,
        ANSWERS,
        DOCUMENTS,
        VERSIONS,
        SCORES,
        MEASURES,
        SENTENCES,
        VOTES,
    )
}

SELECTIONS = Table(
    "selections",
    "The pairs of versions that repeat, for one grade, rewrites that other versions hold",
    PAIRS.columns,
)
SUPERSEDED_LINES = Table(
    "superseded_lines", "The lines of documents that a correction supersedes", LINES.columns
)
SUPERSEDED_PAIRS = Table(
    "superseded_pairs",
    "The pairs of superseded documents that their corrections repeat",
    PAIRS.columns,
)
DOUBTFUL_PAIRS = Table(
    "doubtful_pairs", "Links that the aligner doubted, and nobody confirmed", PAIRS.columns, since=2
)
_SET_APART = (SELECTIONS, SUPERSEDED_LINES, SUPERSEDED_PAIRS, DOUBTFUL_PAIRS)


def _of(table: Table, *names: str) -> list[Column]:
    return [table.columns[table.names.index(name)] for name in names]


# A release has these in place of ANSWERS and VOTES, whose pseudonyms last.
SHARED_ANSWERS = Table(
    "answers",
    "Every answer, accepted or not, by the workers who agreed to share theirs",
    (
        Column("id", "integer", "The answer's number in this release"),
        _DOCUMENT,
        _LINE,
        *_of(ANSWERS, "pool"),
        Column("author", "integer", "One worker in one pool. It holds only in this edition"),
        *_of(ANSWERS, "task", "original"),
        Column("shown", "text", "The rewrite that was rated, or the word that was asked about"),
        *_of(ANSWERS, "answer", "already_simple"),
        *(
            Column(f"rated_{aspect}", "integer", "For the rate task, from 1 to 5")
            for aspect in ("meaning", "grammar", "simplicity")
        ),
        *_of(ANSWERS, "confidence", "seconds", "verdict", "checked_by", "findings"),
        Column("fixes", "integer", "The id of the answer that it mends, if that is here too"),
    ),
    since=2,
)
VOTE_DETAILS = ("choice", "lost", "added", "trust", "seconds")
SHARED_VOTES = Table(
    "votes",
    "Every vote on those answers, by the workers who agreed to share theirs",
    (
        Column("answer", "integer", "The id of the answer that was shown"),
        Column("rival", "integer", "In a comparison, the id of the other answer"),
        *_of(VOTES, "question"),
        Column("voter", "integer", "Numbered together with the authors of answers"),
        *_of(VOTES, *VOTE_DETAILS),
    ),
    since=2,
)


def release_tables(format_version: int) -> dict[str, Table]:
    return {
        table.name: table._replace(
            columns=tuple(c for c in table.columns if c.since <= format_version)
        )
        for table in (*TABLES.values(), *_SET_APART, SHARED_ANSWERS, SHARED_VOTES)
        if table not in (ANSWERS, VOTES) and table.since <= format_version
    }
