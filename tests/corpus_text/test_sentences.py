import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_text.normalise import clean
from corpus_text.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["You must be a U.S. citizen to pay the $1,000.00 fee."],
        ["See Sec. 32-5A-1 and Pub. 505 for the rules."],
        ["Write to the U.S. Department of Labor or to Dr. Lee."],
        ["P.S. Pay First Natl. Bank and quote Acct. No. 12."],
        ["Take 2.5 mg. twice a day."],
        ["Bring proof, e.g. A passport."],
        ["Mail it to John A. Smith, P.O. Box 12, by Jan. 5."],
        ["1. Sign the form.", "2. Mail it."],
        ["Section 4.2. Rent is due monthly."],
        ["Rent is due each month.", "Tenants may pay by check."],
        ["You may owe tax.", "Penalties apply after one day.", "Interest does too."],
        ["You must live in the U.S.", "You must also be 18."],
        ["We close at 5 p.m.", "If you are late, call us."],
        ["Attach Schedule C.", "Do not staple it."],
        ["Can I appeal?", "No.", "The decision is final."],
        ["Write “Exempt.”", "Then sign.", "(See page 2.)", "Keep a copy."],
        ["The fee is waived.¹", "Others pay it."],
        ["Go to www.irs.gov.", "Click Pay."],
    ],
    ids=lambda sentences: sentences[0],
)
def test_sentences_end_where_a_reader_would_end_them(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_blank_text_has_no_sentences():
    assert split_sentences(" \n") == []


@given(st.text('aA1 .?!"()\n”U.S'))
def test_splitting_loses_nothing(text):
    assert " ".join(split_sentences(text)) == clean(text)
