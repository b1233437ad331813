"""Workers may be the very readers whom the corpus is for, so all that we tell them is plain."""

import ast
import re
from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

from corpus_text.lines import Kind, TextLine
from corpus_text.sentences import split_sentences
from hits.checking.practice import PRACTICE
from hits.reader_studies.design import CONSENT as READERS_CONSENT
from hits.training.material import CONSENT, STANDARD, TEST_INSTRUCTIONS
from readability.scoring import line_levels, score_lines

GRADE = 8
ROOT = Path(__file__).parents[2]
MODULES = [
    *sorted({*ROOT.glob("hits/work/*.py")} - {ROOT / "hits/work/enrolments.py"}),
    *sorted(ROOT.glob("quality/checks/facts/*.py")),
    ROOT / "hits/marketplaces/arrivals.py",
    *(ROOT / f"hits/kinds/{name}.py" for name in ("simplify", "rate", "substitute")),
    ROOT / "hits/checking/questions.py",
    ROOT / "hits/training/graders.py",
    ROOT / "quality/checks/garbage.py",
    ROOT / "quality/checks/grammar.py",
    ROOT / "accounts/licence.py",
]


def template_texts(path):
    """Every branch of the template is read, and a name or a filled-in value counts as a number."""
    source = re.sub(r"{{.*?}}|Everyday Corpus", "5", path.read_text())
    source = re.sub(r"{% (?:else|elif|endblock).*?%}", "\n", source)
    source = re.sub(r"{%.*?%}|{#.*?#}|</?(?:strong|mark|span)\b[^>]*>", "", source)
    return LexborHTMLParser(source).body.text(separator="\n").split("\n")


def module_texts(path):
    """The string literals that read as sentences, without the docstrings."""
    nodes = list(ast.walk(ast.parse(path.read_text())))
    inner = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
    inner |= {id(part) for node in nodes if isinstance(node, ast.JoinedStr) for part in node.values}
    for node in nodes:
        if isinstance(node, ast.Constant | ast.JoinedStr) and id(node) not in inner:
            parts = getattr(node, "values", [node])
            text = "".join(str(p.value) if isinstance(p, ast.Constant) else "this" for p in parts)
            if re.match(r"[A-Z][a-z]* .*[.?]", text):
                yield text


def worker_texts():
    for path in sorted(ROOT.glob("hits/*/work/**/*.html")):
        yield path.name, template_texts(path)
    for path in MODULES:
        yield path.name, module_texts(path)
    yield (
        "work.js",
        re.findall(r'"([A-Z][^"]* [^"]*\.)"', (ROOT / "hits/static/work/work.js").read_text()),
    )
    yield "consent", CONSENT.split("\n")
    yield "readers' consent", READERS_CONSENT.split("\n")
    yield "practice", [one.why for one in PRACTICE.values()]
    yield "instructions", TEST_INSTRUCTIONS.values()
    # A lesson's original and its bad example are hard on purpose.
    yield (
        "lessons",
        [text for one in STANDARD.lessons for text in (one.title, one.explanation, one.why_bad)],
    )


TEXTS = [
    (name, sentences)
    for name, texts in worker_texts()
    if (
        sentences := [
            one for text in texts if text.strip() for one in split_sentences(text.strip())
        ]
    )
]


def test_the_texts_are_found():
    found = {sentence for _, sentences in TEXTS for sentence in sentences}
    assert {
        "Paste is off.",
        "Pick how sure you are.",
        "You left out this.",
        "Not sent yet.",
    } <= found


@pytest.mark.parametrize(("name", "sentences"), TEXTS, ids=[name for name, _ in TEXTS])
def test_what_a_worker_reads_is_at_grade_8_or_below(name, sentences):
    scores = score_lines([TextLine(text, Kind.SENTENCE, 1) for text in sentences])
    levels = zip(sentences, line_levels(sentences), strict=True)

    assert scores.too_short or max(scores.level, scores.flesch_kincaid) <= GRADE
    assert [(text, level) for text, level in levels if round(level) > GRADE] == []
