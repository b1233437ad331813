import pytest

from quality.checks.wrappers import check_wrapper

RENT = "Rent shall be remitted to the office on or before the fifth day of each month."
PLAIN = "Pay your rent to the office by the fifth day of each month."


@pytest.mark.parametrize(
    "answer",
    [
        f"Here's a simpler version: {PLAIN}",
        f"Here is the rent sentence in plain English:\n{PLAIN}",
        f"Sure! {PLAIN}",
        f"Certainly, here it is: “{PLAIN}”",
        f"Simplified: {PLAIN}",
        f"Answer: {PLAIN}",
        f"**Simple version**\n{PLAIN}",
        f"### Rent\n{PLAIN}",
        f"{PLAIN} Let me know if you'd like it even simpler!",
        f"{PLAIN} Hope this helps!",
        f"{PLAIN}\nWould you like a more formal tone?",
        f"{PLAIN} (This keeps the meaning but uses easier words.)",
        f"{PLAIN} Or: Your rent is due at the office by the fifth of each month.",
        f"Option 1: {PLAIN} Option 2: Get the rent to the office by day five of the month.",
        f"1. {PLAIN}\n2. Each month, bring the rent to the office by the fifth.",
    ],
)
def test_what_is_put_around_a_rewrite_is_found(answer):
    assert check_wrapper(RENT, answer).check == "wrapper"


@pytest.mark.parametrize(
    ("original", "answer"),
    [
        (RENT, PLAIN),
        (RENT, f"Here is what you must do: {PLAIN}"),
        (RENT, "Pay your rent:\n- at the office\n- by the fifth day of each month"),
        (
            "Payment may be remitted electronically or by post.",
            "You can pay in two ways.\nOption 1: pay online.\nOption 2: pay by post.",
        ),
        (
            "A late fee of $5 applies to rent after one week, and of $9 after two weeks.",
            "If rent is one week late, the fee is $5.\nIf rent is two weeks late, the fee is $9.",
        ),
        (
            "The lease is enclosed; kindly advise me should you require amendments.",
            "The lease is with this letter. Let me know if you want changes.",
        ),
        (
            "Below is a simplified version of the policy: claims expire after 30 days.",
            "Here's a simpler version: claims end after 30 days.",
        ),
        (
            "Our office opens at nine, and you should not hesitate to contact it.",
            "Our office opens at nine. Feel free to call.",
        ),
        (
            "We trust that this clarifies the decision on your claim, which is final.",
            "The decision on your claim is final. We hope this helps.",
        ),
        (
            "- I authorize my bank to release records.\n"
            "- I do not authorize my bank to release records.",
            "- I let my bank release records.\n- I do not let my bank release records.",
        ),
        ("Fields marked ** or ** are compulsory.", "You must fill in fields marked ** or **."),
    ],
)
def test_a_writers_own_layout_and_the_originals_own_remarks_pass(original, answer):
    assert check_wrapper(original, answer) is None
