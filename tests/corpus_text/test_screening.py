import pytest

from corpus_text.screening import ACCOUNT, CARD, SOCIAL_SECURITY, personal_data, screen


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Jane Doe, 219-09-9999, applied.", SOCIAL_SECURITY),
        ("My SSN is 219099999.", SOCIAL_SECURITY),
        ("Charge 4111 1111 1111 1111 12/29.", CARD),
        ("Amex 378282246310005", CARD),
        ("Account No. 0012345678", ACCOUNT),
        ("Routing number: 021000021", ACCOUNT),
        ("Pay to GB82 WEST 1234 5698 7654 32 today.", ACCOUNT),
    ],
)
def test_personal_numbers_are_found(text, kind):
    assert personal_data(text) == [kind]


@pytest.mark.parametrize(
    "text",
    [
        "SSN: 000-00-0000 or XXX-XX-XXXX or 999-99-9999",
        "Call Social Security: 800-772-1213.",
        "Questions about your account: 1-800-555-0199",
        "OMB No. 1545-0074, Sec. 32-5A-1, ZIP 20590-0001",
        "See Service Bulletin 737-31-1860.",
        "Order 4111 1111 1111 1112 shipped.",
        "Savings: 125000.00 and account $1,250,000",
    ],
)
def test_templates_and_public_numbers_are_not(text):
    assert personal_data(text) == []


def test_a_flag_names_the_line_but_not_the_number():
    [flag] = screen(["Fill in the form that we sent to you.", "Account number", "5550123456"])
    assert (flag.kind, flag.line_number) == ("personal_data", 3)
    assert "0123" not in flag.message


@pytest.mark.parametrize(
    "text",
    [
        "Usted debe pagar el alquiler antes del primer día de cada mes.",
        "Sie müssen die Miete bis zum dritten Werktag des Monats zahlen.",
        "您必须在每月第一天之前支付房租。",
    ],
)
def test_text_that_is_not_english_is_flagged(text):
    assert [flag.kind for flag in screen([text] * 3)] == ["not_english"]


def test_an_english_form_with_no_sentences_is_not_flagged():
    assert screen(["Last name", "First name", "Street address", "Monthly income", "Date"]) == []
