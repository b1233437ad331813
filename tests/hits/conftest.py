import pytest

from tests.hits import markets
from tests.hits.stand_ins import mturk as mturk_stand_in
from tests.hits.stand_ins import prolific as prolific_stand_in
from tests.hits.stand_ins.server import start_server


@pytest.fixture(scope="session")
def stand_in_server():
    server = start_server()
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def serve(stand_in_server, monkeypatch, settings):
    """Point every client at loopback, and put a stand-in there."""
    settings.PUBLIC_URL = markets.PUBLIC_URL
    environment = {
        "CORPUS_MTURK_ENDPOINT": stand_in_server.url,
        "CORPUS_MTURK_SITE": stand_in_server.url,
        "CORPUS_PROLIFIC_ENDPOINT": f"{stand_in_server.url}/api/v1",
        "AWS_ACCESS_KEY_ID": mturk_stand_in.KEY_ID,
        "AWS_SECRET_ACCESS_KEY": mturk_stand_in.SECRET,
        "AWS_SESSION_TOKEN": "",
        "PROLIFIC_API_TOKEN": prolific_stand_in.TOKEN,
        "no_proxy": "127.0.0.1",
    }
    for name, value in environment.items():
        monkeypatch.setenv(name, value)

    def put(stand_in):
        stand_in_server.stand_in = stand_in
        return stand_in

    yield put
    assert stand_in_server.stand_in.breaches == []


@pytest.fixture
def local(db, clock):
    return markets.LocalMarket(clock)


@pytest.fixture
def link(db, clock):
    return markets.LinkMarket(clock)


@pytest.fixture
def mturk(db, clock, serve):
    return markets.MTurkMarket(clock, serve(mturk_stand_in.MTurkStandIn()))


@pytest.fixture
def prolific(db, clock, serve):
    return markets.ProlificMarket(clock, serve(prolific_stand_in.ProlificStandIn()))


@pytest.fixture(params=["local", "link", "mturk", "prolific"])
def market(request, db):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["mturk", "prolific"])
def service(request, db):
    """A marketplace that is reached by API."""
    return request.getfixturevalue(request.param)
