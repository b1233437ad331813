import json

import pytest
import yaml

from corpus_text.errors import InputError
from releases.citing import clean_credit
from tests.factories import make_document
from tests.releases.corpus import files_of, make_release

AUTHORS = ["Núñez, Ana", "Food and Drug Lab", "O'Neil and Co, }Bo\\b", 'R&D: "50%" #1']


@pytest.mark.django_db
def test_authors_an_address_and_a_doi_reach_every_format_as_text(client):
    make_document()
    home = "https://example.org/a{b}"
    release = make_release(authors=AUTHORS, homepage=home, doi="https://doi.org/10.1234/ab_c")
    files = files_of(release)

    assert (
        r"author = {Núñez, Ana and {Food and Drug Lab} and O'Neil {and} Co, "
        r'{\textbraceright}Bo{\textbackslash}b and {R\&D: "50\%" \#1}},'
    ) in files["README.md"]
    cff = yaml.safe_load(files["CITATION.cff"])
    assert cff["authors"][0] == {"family-names": "Núñez", "given-names": "Ana"}
    assert cff["authors"][3] == {"name": AUTHORS[3]}
    assert (cff["doi"], cff["url"]) == ("10.1234/ab_c", "https://example.org/a%7Bb%7D")
    croissant = json.loads(files["croissant.json"])
    assert (croissant["url"], croissant["creator"][0]["name"]) == (cff["url"], "Ana Núñez")
    served = client.get("/data/releases/1.0/open/CITATION.cff")
    assert served.getvalue().decode() == files["CITATION.cff"]
    assert make_release("2").editions.get().manifest["hash"] == cff["identifiers"][0]["value"]


@pytest.mark.parametrize(
    ("authors", "homepage", "doi", "message"),
    [
        (["Ann Lee, Bo Wu, Cy Orr"], "", "", "not one author"),
        (["Lee,"], "", "", "not one author"),
        ([], "javascript:go()", "", "home address"),
        ([], "", "10.1234/a}", "not a DOI"),
    ],
)
def test_what_could_not_be_cited_is_refused(authors, homepage, doi, message):
    with pytest.raises(InputError, match=message):
        clean_credit(authors, homepage, doi)
