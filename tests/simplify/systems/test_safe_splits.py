"""The default simplifier splits with nobody watching. These sentences are model-written."""

from simplify.sentences.suggestions import split_plainly

# Each has a joint at which a split would change a fact or break the grammar.
KEPT_WHOLE = [
    "The tenant shall be responsible for and shall pay all utility charges.",
    "The tenant shall at all times maintain and shall promptly repair the garden fence.",
    "The property owner is not and will not be liable for lost mail.",
    "You must not drive a car and must not use machines for 24 hours.",
    "You must sign the enclosed form and must return it by 5 May.",
    "You should not drink any alcohol and should not drive while taking this medicine.",
    "You must pay the arrears today or leave the flat and must return the keys.",
    "You must pay the full fee and must show your licence or face a fine.",
    "This is the full amount you owe and must pay to the court.",
    "We will keep your deed and will in a locked safe.",
    "You must not paint the walls and must not change the locks without our consent.",
    "You must not drive a car and you must not use machines for two days.",
    "You must pay the rent today and you must clear the yard, or we will end the lease.",
    "Check the seal is intact, and the label is clear.",
    "You must check the road is clear, and the lights are green.",
    "After 30 days the fee is doubled and you must apply again.",
    "On Sundays the office is closed and you must use the night line.",
    "For children under six, the dose is 5 ml; you must not repeat it.",
    "The landlord claims the rent was late, and the flat was dirty.",
    "The tenant denies the window was broken, and the door was forced.",
    "It is against the law to evict a tenant because she is pregnant.",
    "A landlord is barred from refusing you because you have children.",
    "This grant is for people unable to work because they are ill.",
    "We have stopped your benefit because you did not attend and you can appeal.",
    "Your payment is late in part because the bank was closed.",
    "We will pay for time off work because your child is sick.",
    "We will send the form early, so you do not miss the deadline.",
    "You must signal early, so other drivers know your plans.",
    "You must list all your income, including wages, and send us proof of it.",
    "You must list all your income, including wages and tips, and sign the last page.",
    "You must pay all our costs, including legal fees and court costs within 14 days.",
    "You must return all keys, including the mailbox key, or pay a fee.",
    "Any damage the tenant has caused, including stains, marks and holes, counts as waste and "
    "costs extra.",
    "All of the people living in the home on the date of the claim, including children under "
    "five need a card.",
    "You must bring your papers, including a passport and a recent bill to the office.",
    "We do not pay for items, which are damaged by you or your guests.",
    "The tenant must pay for repairs, which are caused by his own neglect.",
    "The tenant shall not do anything, which is likely to annoy the neighbours.",
    "You must pay the fee, which is $50 or we will close your account.",
    "You must send form B, which is on our website, by 1 June.",
    "Take one tablet and drink a full glass of water every morning.",
    "Stop the car and turn off the engine at a level crossing.",
    "You must sign the form and return it by 5 May.",
    "You may repaint the walls and change the carpets with our written consent.",
    "We will refund the deposit and will send a statement provided the flat is clean.",
    "The drug is not addictive and is not dangerous at the usual dose.",
    "The fee is waived for veterans, and the waiting period is reduced to 5 days.",
    "The insurer may cancel the policy for fraud and may refuse to pay any claim.",
    "The pool is closed and the gym is shut on public holidays.",
    "Your benefit was stopped and your card was cancelled on 3 March.",
    "Drivers must yield to a vehicle, which is already in the roundabout.",
    "Return the tablets, which have passed their expiry date.",
    "Tenants, who smoke, must pay a cleaning fee.",
    "Shake the bottle and take two spoonfuls three times a day.",
    "You must notify us and return the card promptly.",
    "Sign the form and receive a free gift.",
    "You can pay the fine and avoid a court hearing.",
    "It is possible the letter was lost, and the fee was never paid.",
    "The landlord will repaint the walls and will replace the carpet next spring.",
    "The tenant shall indemnify the landlord and shall hold him harmless against all claims.",
    "The agent is authorised and is required to collect the rent.",
]
SPLIT = {
    "Your claim was received on time but was not signed by you.": (
        "Your claim was received on time. But your claim was not signed by you."
    ),
    "We have refused your claim because your savings are too high.": (
        "We have refused your claim. This is because your savings are too high."
    ),
    "You have not sent us the form, which means we cannot pay you.": (
        "You have not sent us the form. This means we cannot pay you."
    ),
}


def split_safely(lines):
    return [" ".join(split_plainly(line, lists=True)) for line in lines]


def test_no_split_cuts_a_term_a_reason_or_a_verb_from_what_it_covers():
    assert split_safely(KEPT_WHOLE) == KEPT_WHOLE


def test_the_same_joints_are_split_where_nothing_reaches_over_them():
    assert split_safely(list(SPLIT)) == list(SPLIT.values())


def test_a_code_with_dashes_is_never_repeated_in_part():
    line = (
        "The agency proposes to replace Safety Directive (SD) 2018–23–51, which applies to all "
        "the airplanes that the company built in the last ten years."
    )

    assert not any(part.startswith("51") for part in split_plainly(line))
