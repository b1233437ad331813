import pytest
from hypothesis import given
from hypothesis import strategies as st

from quality.checks.catalogue import FACT_CHECKS
from quality.checks.facts import check_facts, compare_facts, suspect_facts
from quality.checks.facts.numbers import with_same_numbers

# The check, the original, a harmful rewrite, and words that the message must point at.
SURE = [
    ("changed_number", "Reply within 30 days.", "Reply within 60 days.", "60 days"),
    ("changed_number", "Take twenty-four units.", "Take 42 units.", "twenty-four units"),
    ("changed_number", "File by April 15.", "File by August 15.", "August"),
    ("changed_number", "File by 04/15/2025.", "File by May 15, 2025.", "May"),
    ("changed_number", "Rent is $900 and gas is $50.", "Rent is $50 and gas is $900.", "$900"),
    ("changed_number", "Pay $5, then $9, then $5.", "Pay $5, then $9, then $9.", "$9"),
    ("changed_number", "Take it twice a day.", "Take it once a day.", "twice"),
    ("changed_number", "You may win triple damages.", "You may win double damages.", "triple"),
    ("changed_number", "You owe double the rent.", "You owe three times the rent.", "double"),
    ("changed_number", "Store it at -20°C.", "Store it at 20°C.", "-20°C"),
    ("changed_name", "Go to www.ssa.gov.", "Go to irs.gov.", "irs.gov"),
    ("lost_condition", "Only adults may enter.", "Adults may enter.", "Only adults"),
    ("changed_unit", "Take 5 mg.", "Take 5 mL.", "5 mL"),
    ("changed_unit", "Allow ten business days.", "Allow 10 days.", "ten business days"),
    ("changed_unit", "The annual fee is $12.", "The monthly fee is $12.", "monthly"),
    ("changed_unit", "We close at 4:30 p.m.", "We close at 4:30 am.", "4:30 am"),
    ("dropped_number", "Appeal within 45 days.", "Appeal soon.", "45 days"),
    ("dropped_number", "A fee (up to $500) applies.", "A fee applies.", "$500"),
    ("dropped_number", "Pay the fee ($35) today.", "Pay the fee today.", "$35"),
    ("dropped_number", "The fine is up to $500.", "The fine is $500.", "up to $500"),
    ("dropped_number", "Take one tablet (50 mg).", "Take one tablet.", "50 mg"),
    ("added_number", "Bring your card.", "Bring your card and $25.", "$25"),
    (
        "changed_name",
        "Go to the Maple Street office.",
        "Go to the Oak Street office.",
        "Oak Street",
    ),
    ("changed_name", "Medicare pays for it.", "Medicaid pays for it.", "Medicaid"),
    ("changed_name", "Do not take ibuprofen.", "Do not take aspirin.", "aspirin"),
    ("changed_name", "You need a Class C permit.", "You need a Class A permit.", "Class A"),
    ("changed_name", "GET A CLASS C PERMIT FIRST.", "GET A CLASS D PERMIT FIRST.", "D"),
    ("dropped_name", "Send it to the Labor Office.", "Send it off.", "Labor Office"),
    ("added_name", "Call your adviser.", "Call your adviser at the IRS.", "IRS"),
    ("negation", "Floods are not covered.", "Floods are covered.", "not covered"),
    ("negation", "Fees are nonrefundable.", "Fees are refundable.", "nonrefundable"),
    ("negation", "Smoking is prohibited.", "You can smoke.", "Smoking is prohibited"),
    ("negation", "We take cheques.", "We don't take cheques.", "don't take cheques"),
    ("obligation", "You shall keep it insured.", "You can keep it insured.", "shall"),
    ("obligation", "You may appeal.", "You have to appeal.", "have to"),
    ("obligation", "You must not drive.", "You do not have to drive.", "must not"),
    ("obligation", "It may make you sleepy.", "It will make you sleepy.", "will"),
    ("opposite", "Take it prior to meals.", "Take it after meals.", "prior to"),
    ("opposite", "Pay by April 15.", "Pay after April 15.", "after"),
    ("opposite", "Bring your ID and your lease.", "Bring your ID or your lease.", "or"),
    (
        "swapped_parties",
        "Move it from savings to checking.",
        "Move it from checking to savings.",
        "savings",
    ),
    ("lost_condition", "Dim your lights when a car nears.", "Dim your lights.", "when a car nears"),
    (
        "added_condition",
        "You may leave.",
        "You may leave if your agent agrees.",
        "if your agent agrees",
    ),
    ("added_item", "You must mow.", "You must mow and fix the roof.", "and fix the roof"),
    ("changed_name", "Copy line 4(c).", "Copy line 4(b).", "4(b)"),
    ("changed_name", "Sign Form W-4.", "Sign Form I-4.", "I-4"),
    ("changed_name", "12 Maple Street", "12 Oak Street", "Oak Street"),
    (
        "changed_number",
        "It is $9 for adults and $5 for pupils.",
        "Pupils pay $9. Adults pay $5.",
        "$9",
    ),
    ("changed_number", "Both parents must sign.", "One parent must sign.", "Both"),
    ("dropped_number", "You may renew once a year.", "You may renew every year.", "once"),
    ("dropped_number", "Report a leak immediately.", "Report a leak.", "immediately"),
    ("dropped_number", "You get a free exam.", "You get an exam.", "free"),
    ("added_number", "You may park here.", "You may park here on weekends.", "weekends"),
    ("added_condition", "You can pay online.", "You can only pay online.", "only pay"),
    ("changed_name", "Sign the W-4.", "Sign the W-2.", "W-2"),
    ("added_name", "Sign the form.", "Sign the W-4.", "W-4"),
    ("changed_number", "Open daily except Monday.", "Open Monday to Saturday.", "Saturday"),
    ("opposite", "Put it in each eye.", "Put it in each ear.", "ear"),
    ("swapped_parties", "Landlord shall mow the lawn.", "You must mow the lawn.", "Landlord"),
    ("opposite", "You may buy it.", "You may sell it.", "sell"),
    ("obligation", "Do not chew it.", "Try not to chew it.", "Try not to"),
    ("obligation", "You must attend.", "You are invited to attend.", "invited to"),
    ("obligation", "You can stay. Ask us.", "You have to remain. Ask us.", "have to"),
    ("changed_number", "You must be 65 or older.", "You must be over 65.", "over 65"),
    ("changed_number", "Take fewer than 4 bags.", "Take 4 or fewer bags.", "fewer than 4"),
    ("dropped_blank", "Pay rent of $____ a month.", "Pay rent each month.", "$____"),
    (
        "negation",
        "Do not turn off the oxygen machine.",
        "Keep the oxygen machine off.",
        "not turn off the oxygen",
    ),
    ("dropped_number", "File before March 15.", "File on March 15.", "before March 15"),
]
DOUBTFUL = [
    ("opposite", "The minimum is $5.", "The maximum is $5.", "maximum"),
    ("swapped_parties", "The lessor must repay the lessee.", "Renters must pay owners.", "lessor"),
    ("swapped_parties", "The buyer is told by the seller.", "The buyer tells the seller.", "buyer"),
    ("swapped_parties", "The seller pays the tax.", "The buyer pays the tax.", "buyer"),
    ("lost_condition", "Stop if a rash develops.", "Stop using it.", "if a rash develops"),
    (
        "dropped_item",
        "Bring your ID and proof of address.",
        "Bring your ID.",
        "and proof of address",
    ),
    ("swapped_parties", "The cost is borne by the maker.", "The customer pays the cost.", "maker"),
    ("swapped_parties", "Your doctor must file it.", "You have to send it.", "doctor"),
    (
        "swapped_parties",
        "The city clears the road, and the owner clears the path.",
        "The owner clears the road. The city clears the path.",
        "city",
    ),
    ("dropped_item", "Bring a pen, a ruler and a map.", "Bring a pen and a map.", "a ruler"),
    ("dropped_item", "Dogs, cats and birds are banned.", "No dogs or birds.", "cats"),
    ("opposite", "You must work or study here.", "You must have a job and study.", "and"),
    ("obligation", "You must report a move.", "If you move, you can tell us.", "can"),
    ("opposite", "Bring a passport and a bill.", "Take your passport or a new bill.", "or"),
    ("opposite", "Call if you are ill and alone.", "Call if you're sick or alone.", "or"),
    ("opposite", "Pupils aged five and under travel.", "Kids 5 or older ride.", "or older"),
    (
        "negation",
        "It is not administered without consent.",
        "We give it without asking.",
        "not administered without consent",
    ),
    ("swapped_parties", "It shows you owe the bank $9.", "It shows the bank owes you $9.", "bank"),
    ("swapped_parties", "The school will supply it.", "Parents will bring it.", "school"),
]

FAITHFUL = [
    ("DO NOT PARK AN AUTOMOBILE IN THIS AREA.", "DO NOT PARK A CAR IN THIS AREA."),
    ("Do not cross a double yellow line.", "Do not cross two yellow lines."),
    ("You owe double the rent.", "You owe twice the rent."),
    ("Wait twenty-four hours.", "Wait one day."),
    ("Give sixty (60) days' notice.", "Give 60 days' notice."),
    ("It is two hundred and fifty dollars.", "It is $250.00."),
    ("The limit is $1.5 million.", "The limit is $1,500,000."),
    ("Take one-half tablet twice daily.", "Take ½ a pill 2 times a day."),
    ("Leave by noon on 2025-04-15.", "Leave by 12 p.m. on April 15th, 2025."),
    ("File by 15 April.", "File by April 15."),
    ("We open at 17:00.", "We open at 5 pm."),
    ("It is 80 km (50 miles) away.", "It is 80 km away."),
    ("Sign the form and post it.", "1. Sign the form. 2. Post it."),
    ("Bring your ID and your lease.", "Bring two things: your ID and your lease."),
    ("Tell the Department of Motor Vehicles.", "Tell the DMV."),
    ("You must be a citizen of Canada.", "You must be a Canadian citizen."),
    ("The Lessee shall clean the Premises.", "The renter must clean the home."),
    ("Sheffield City Council will write to you.", "We will write to you."),
    ("Smoking is prohibited.", "Do not smoke."),
    ("Fees are nonrefundable.", "You cannot get fees back."),
    ("You can ’ t park here.", "You can't park here."),
    ("Do not exceed 6 tablets.", "Take at most 6 tablets."),
    ("You must be at least 18.", "You cannot be under 18."),
    ("Wash before you eat.", "Eat after you wash."),
    ("Riders are required to wear a helmet.", "Riders must wear a helmet."),
    ("Call us for help.", "You can call us for help."),
    ("The buyer will be told by the seller.", "The seller will tell the buyer."),
    ("The bank must send you a letter.", "You must get a letter from the bank."),
    ("It renews unless you cancel.", "If you do not cancel, it renews."),
    ("Should your card be lost, call us.", "Lost your card? Call us."),
    ("This lease is null and void.", "This lease is void."),
    (
        "You must purchase a permit and retain the receipt for 30 days.",
        "You must buy a permit and keep the receipt for 30 days.",
    ),
    ("(1) Retain the receipt.", "(1) Keep the receipt."),
    ("3 Enter the total of your other income.", "3 Write the total of your other income."),
    ("Sign it. (Additional copies are available.)", "Sign it. (Extra copies are available.)"),
    ("Step 4: Other Adjustments (optional)", "Step 4: Other Changes (optional)"),
    ("Enter line 4(c) of Form W-4.", "Write line 4c of your W-4."),
    ("We open Monday through Friday.", "We open on weekdays."),
    ("Take one tablet daily.", "Take one pill once a day."),
    ("The fee is one-half of one percent.", "The fee is 0.5%."),
    ("File within 9 days of the loss.", "You have 9 days after the loss to file."),
    ("Sign it after you read it.", "Read it, then sign it."),
    ("It is not valid unless you sign it.", "You must sign it to make it valid."),
    ("Employers must file a report.", "You must send a report."),
    ("You must submit a notarized copy.", "You must send a notarized copy."),
    ("Copies are sent upon request.", "You can ask for copies."),
    ("Permits are sold here.", "You can buy permits here."),
    ("Proof is not required for renewals.", "To renew, you do not need proof."),
    ("Give us Form W-4.", "Give us your w4."),
    ("We open every day except Sunday.", "We open from Monday to Saturday."),
    ("It runs Monday-Friday.", "It runs daily, except on weekends."),
    ("Do not exceed 6 pills unless told to.", "Take no more than 6 pills unless told to."),
    ("Discontinue driving if you feel drowsy.", "Don't keep driving if you feel sleepy."),
    ("You can renew it. Include your old card.", "Renew it. You have to add your old card."),
    ("Permits can be bought here, and a fee is due.", "Buy permits here. You must pay a fee."),
    ("You are expected to be on time.", "You should be on time."),
    ("You must be at least 18.", "You must be 18 or older."),
    ("Dogs and cats are not allowed.", "No dogs or cats."),
    ("You can pay by card and in cash.", "You can pay with a card or with cash."),
    ("It will not be sent without your consent.", "We will only send it if you consent."),
    ("The fee may be waived for students.", "Students might not have to pay the fee."),
    ("Your licence may be revoked.", "You may lose your licence."),
    ("Outstanding fees must be paid.", "You must pay all fees you owe."),
    ("The tenant will be given a key.", "The landlord will hand over a key."),
    ("Repairs require the owner's approval.", "The owner must approve repairs."),
    ("Mobile phones must not be used during lessons.", "You can't use phones in class."),
    ("Pay on the third Monday of each month.", "Pay on the third Monday of the month."),
    ("You may speak with a representative.", "You can talk to us."),
]


@pytest.mark.parametrize(("check", "original", "rewrite", "pointed"), SURE)
def test_a_harmful_rewrite_is_found_and_its_words_are_named(check, original, rewrite, pointed):
    findings = {finding.check: finding for finding in check_facts(original, rewrite)}
    assert pointed in findings[check].words
    assert f"“{pointed}”" in findings[check].message


@pytest.mark.parametrize(("original", "rewrite"), FAITHFUL)
def test_equal_forms_are_equal(original, rewrite):
    assert check_facts(original, rewrite) == []


def test_every_fact_check_has_an_example():
    assert {check for check, *_ in SURE + DOUBTFUL} == set(FACT_CHECKS) - {"dropped_term"}


@pytest.mark.parametrize(("check", "original", "rewrite", "pointed"), DOUBTFUL)
def test_a_rule_that_can_be_wrong_only_raises_a_doubt(check, original, rewrite, pointed):
    doubts = {finding.check: finding for finding in compare_facts(original, rewrite).doubts}
    assert pointed in doubts[check].words


def test_equal_quantities_are_put_in_the_same_words_for_the_model():
    original = "Wait twenty-four hours, pay $5, and come at 17:00."
    assert with_same_numbers(original, "Wait one day. Pay $6. Come at 5 pm.") == (
        "Wait twenty-four hours. Pay $6. Come at 17:00."
    )


AWKWARD = "3:15s 0/0 13/13 ½ ² ٣ .5 1,0 $ % ( ) , . A İ 中 May 1990S not if by from to you must one"
texts = st.text(max_size=40) | st.lists(st.sampled_from(AWKWARD.split()), max_size=10).map(" ".join)


@given(texts, texts)
def test_any_text_gives_only_known_findings(original, rewrite):
    assert {finding.check for finding in suspect_facts(original, rewrite)} <= set(FACT_CHECKS)


@given(texts)
def test_a_change_of_spacing_changes_no_fact(text):
    assert suspect_facts(text, f" {text} ") == []
