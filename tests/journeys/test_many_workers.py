from tests.remote_crowd import rush


def test_seats_are_exact_with_many_workers_at_once(site):
    answers = rush(site.administrator(), workers=24, lines=24, quota=10)

    assert len(answers) == len({(answer["line"], answer["author"]) for answer in answers}) == 240
    assert {sum(answer["line"] == n for answer in answers) for n in range(1, 25)} == {10}
