import pytest

from playing import CAST
from serving import Client


@pytest.fixture
def table(served):
    """Makes a table with the usual cast, and gives its game master."""

    def make(game="solar"):
        gm = Client.of(served.links(served.create("Test", game)))
        gm(CAST[game])
        return gm

    return make


@pytest.fixture
def gm(table):
    return table()


@pytest.fixture
def unhurried(monkeypatch):
    monkeypatch.setattr("rollkeeper.web.http.rate_limiter.RATE", 10**6)
