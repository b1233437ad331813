"""Reader studies and their readers, for tests."""

from accounts.models import Role
from hits.campaigns.lifecycle import launch
from hits.reader_studies.design import create_study, set_passages
from hits.reader_studies.questions import NOT_SAID, LineRange, NewQuestion
from tests.factories import LEASE, SIMPLE_LEASE, make_document, make_user
from tests.hits.crowd import Person
from tests.releases.corpus import add_version

QUESTIONS = {
    LineRange("", 1, 2): [
        NewQuestion("How late may the rent be?", "5 days", ["10 days", "30 days"]),
        NewQuestion("How much is the rent?", NOT_SAID, ["$500", "$900"]),
    ],
    LineRange("", 3, 4): [
        NewQuestion("When does the deposit come back?", "In 21 days", ["In a week"])
    ],
}
RIGHT = {one.text: one.right for asked in QUESTIONS.values() for one in asked}


def make_study(versions=None, passages=QUESTIONS, launched=True, owner=None, **fields):
    versions = versions or [add_version(make_document(LEASE), SIMPLE_LEASE, title="Plain")]
    owner = owner or make_user(Role.ORGANISER)
    study = create_study(
        owner, "Lease readers", dict.fromkeys(versions, ""), **{"wanted": 4} | fields
    )
    set_passages(study, passages)
    if launched:
        launch(study.campaign, 100_000)
    return study


def knows(question, _passage):
    return RIGHT[question]


class Reader(Person):
    @property
    def passage(self):
        found = self.page.css_first(".passage")
        return found and found.text().strip()

    @property
    def asked(self):
        """Each question's options in the order shown, with the field that picks each."""
        return {
            group.css_first("legend").text().partition(" ")[2]: {
                label.text().strip(): label.css_first("input").attributes
                for label in group.css("label")
            }
            for group in self.page.css("fieldset.field")
        }

    def picks(self, pick=knows):
        fields = (options[pick(text, self.passage)] for text, options in self.asked.items())
        return {field["name"]: field["value"] for field in fields} | {"stop": ""}

    def answer(self, pick=knows):
        self.post({"read": ""})
        return self.post(self.picks(pick))

    def do_passage(self, pick=knows):
        assert self.take().passage, self.text
        return self.answer(pick)
