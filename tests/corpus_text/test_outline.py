from corpus_text.lines import Kind, TextLine
from corpus_text.outline import Outline
from corpus_text.reading import read_document

LEAFLET = """# Pain reliever

## Warnings

Keep it dry. Take it daily unless you are:

- pregnant; or
- taking one of these:
  - warfarin
  - aspirin

Ask a doctor. Keep the box.

## Section 2 Claims

### Forms

Send the following.

1. A receipt. Copies will do.
2. Proof of age, such as:

(a) a passport

(b) a licence

3. This form.
"""
LINES = read_document(LEAFLET.encode(), "leaflet.md").lines
OUTLINE = Outline(LINES)


def at(start):
    return next(index for index, line in enumerate(LINES) if line.text.startswith(start))


def texts(indexes):
    return [LINES[index].text for index in indexes]


def test_a_line_knows_the_headings_above_it():
    assert texts(OUTLINE.headings(at("pregnant"))) == ["Pain reliever", "Warnings"]
    assert texts(OUTLINE.headings(at("Send"))) == ["Pain reliever", "Section 2 Claims", "Forms"]
    assert OUTLINE.places[0].heading is None


def test_a_section_ends_at_the_next_heading_of_its_rank():
    assert OUTLINE.section(at("aspirin")) == range(at("Warnings"), at("Section 2"))
    assert OUTLINE.section(at("Section 2")) == range(at("Section 2"), len(LINES))


def test_paragraphs_and_neighbours():
    assert texts(OUTLINE.paragraph(at("Keep the box"))) == ["Ask a doctor.", "Keep the box."]
    assert OUTLINE.neighbours(0) == (None, 1)
    assert OUTLINE.neighbours(len(LINES) - 1) == (len(LINES) - 2, None)


def test_a_list_comes_with_its_lead_in():
    whole = range(at("Take it"), at("Ask a"))
    assert [OUTLINE.whole_list(index) for index in whole] == [whole] * len(whole)
    assert OUTLINE.whole_list(at("Keep it dry")) is OUTLINE.whole_list(at("Ask a")) is None
    assert OUTLINE.places[at("pregnant")].lead_in == "Take it daily unless you are:"


def test_a_nested_item_has_every_lead_in():
    assert OUTLINE.lead_ins(at("aspirin")) == [at("Take it"), at("taking")]
    assert OUTLINE.lead_ins(at("(b)")) == [at("Send"), at("2.")]
    assert OUTLINE.lead_ins(at("3.")) == OUTLINE.lead_ins(at("Copies")) == [at("Send")]


def test_a_field_does_not_lead_into_the_next_question():
    lines = [TextLine("Please explain:", Kind.LABEL, 1), TextLine("3. Sign.", Kind.LIST_ITEM, 2)]
    assert Outline(lines).places[1].lead_in is None
    assert Outline(lines).whole_list(1) == range(1, 2)
