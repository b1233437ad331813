"""Sentence boundaries against nupunkt alone.

A boundary is a place inside a paragraph where a gold sentence ends. The rules were written while
looking at the errors in the even-numbered documents, so the odd-numbered ones are held out.
"""

import json
import re
from collections.abc import Callable
from itertools import accumulate, chain, groupby, pairwise
from pathlib import Path
from statistics import mean

import nupunkt

from benchmarks.data import argument_parser, everyday_documents
from corpus_text.normalise import clean
from corpus_text.reading import read_document
from corpus_text.sentences import ends_with_stop, split_sentences

Paragraph = list[str]
Splitter = Callable[[str], list[str]]


def legal_documents(data: Path) -> list[list[Paragraph]]:
    documents = []
    for decision in json.loads((data / "legal-sbd/bva.json").read_text("utf-8")).values():
        text = decision["text"]
        ends = sorted({annotation["end"] for annotation in decision["annotations"]})
        paragraphs: list[Paragraph] = [[]]
        for start, end in pairwise([0, *ends]):
            if re.match(r"[^\S\n]*\n", text[start:end]):
                paragraphs.append([])
            if sentence := clean(text[start:end]):
                paragraphs[-1].append(sentence)
        documents.append([paragraph for paragraph in paragraphs if paragraph])
    return documents


def web_documents(data: Path) -> list[list[Paragraph]]:
    text = (data / "ud-english-ewt/en_ewt-ud-test.conllu").read_text("utf-8")
    return [
        [
            [clean(sentence) for sentence in re.findall(r"(?m)^# text = (.*)", paragraph)]
            for paragraph in document.split("# newpar")[1:]
        ]
        for document in text.split("# newdoc")[1:]
    ]


def boundaries(sentences: list[str]) -> set[int]:
    return set(accumulate(len("".join(sentence.split())) for sentence in sentences[:-1]))


def boundary_f1(split: Splitter, paragraphs: list[Paragraph]) -> float:
    shared = total = 0
    for paragraph in paragraphs:
        gold, found = boundaries(paragraph), boundaries(split(" ".join(paragraph)))
        shared += len(gold & found)
        total += len(gold) + len(found)
    return 2 * shared / total


def everyday_paragraphs(data: Path) -> list[list[str]]:
    """Return each document's paragraphs of prose. Formats that mark their paragraphs will do."""
    documents = []
    for path in everyday_documents(data):
        if path.suffix in (".docx", ".md", ".html", ".txt"):
            lines = read_document(path.read_bytes(), path.name).lines
            groups = groupby(lines, key=lambda line: line.paragraph)
            documents.append([" ".join(line.text for line in group) for _, group in groups])
    return documents


def report_everyday(data: Path, *, show: bool) -> None:
    """These have no gold, but two paragraphs run together have one boundary that is known."""
    documents = everyday_paragraphs(data)
    pairs = [
        [first, second]
        for paragraphs in documents
        for first, second in pairwise(paragraphs)
        if ends_with_stop(first) and ends_with_stop(second)
    ]
    ours, theirs = (
        mean(boundaries(pair) <= boundaries(split(" ".join(pair))) for pair in pairs)
        for split in (split_sentences, nupunkt.sent_tokenize)
    )
    print(f"{f'everyday, recall of {len(pairs)} ends':34}{ours:7.3f}{theirs:18.3f}")
    for paragraph in chain.from_iterable(documents) if show else ():
        found = boundaries(split_sentences(paragraph))
        places = [place for place, letter in enumerate(paragraph, 1) if letter != " "]
        for boundary in sorted(found ^ boundaries(nupunkt.sent_tokenize(paragraph))):
            at = places[boundary - 1]
            who = "only ours" if boundary in found else "only nupunkt"
            print(f"{who:13}{paragraph[:at][-40:]} |{paragraph[at:][:30]}")


def main(data: Path, show: bool) -> None:
    print(f"{'Boundary F1':34}{'ours':>7}{'target (nupunkt)':>18}")
    for name, read in {"legal-sbd": legal_documents, "ud-english-ewt": web_documents}.items():
        documents = read(data)
        for part, chosen in {"tuned on": documents[::2], "held out": documents[1::2]}.items():
            paragraphs = [paragraph for document in chosen for paragraph in document]
            ours = boundary_f1(split_sentences, paragraphs)
            theirs = boundary_f1(nupunkt.sent_tokenize, paragraphs)
            print(f"{f'{name}, {part}':34}{ours:7.3f}{theirs:18.3f}")
    report_everyday(data, show=show)


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("--show", action="store_true", help="List where the two disagree.")
    main(**vars(parser.parse_args()))
