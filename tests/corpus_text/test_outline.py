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


def outline_of(*rows):
    """A row that begins with # is a heading, and one that begins with - an item."""
    kinds = {"#": Kind.HEADING, "-": Kind.LIST_ITEM}
    return Outline(
        [(row.lstrip("#-"), kinds.get(row[0], Kind.SENTENCE), n) for n, row in enumerate(rows)]
    )


def test_a_caption_in_a_headings_type_is_no_heading():
    outline = outline_of("#SECTION 5", "List them.", "#TOTALS $", "Do you own a car?")
    assert outline.places[3].heading == "SECTION 5" and outline.section(3) == range(4)


def test_a_plain_heading_is_no_part_of_the_numbered_one_before_it():
    outline = outline_of("#Form", "#Step 4", "#(c) Extra", "Enter it.", "#Instructions", "Read.")
    assert outline.headings(5) == [0, 4]


def test_a_lead_in_does_not_reach_the_next_step_and_one_choice_does_not_lead_another():
    steps = outline_of("-3. Ask for papers.", "These matter:", "-Deed", "-4. Call us.")
    assert [place.lead_in for place in steps.places[2:]] == ["These matter:", None]
    assert outline_of("-(c) ☐ Single", "-Married").places[1].lead_in is None


def test_lines_with_no_bullet_and_no_stop_are_items_of_the_colon_before_them():
    outline = outline_of("If you earn less:", "Multiply by $2,000", "Multiply by $500", "Add them.")
    assert outline.whole_list(0) == range(3)
