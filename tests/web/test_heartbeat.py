"""A quiet stream says that it is still there."""

import threading

from playing import CAST
from rollkeeper.web.http import streams
from serving import Client, http


def test_changes_that_a_player_cannot_see_do_not_put_off_their_heartbeat(served, monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT", 0.5)
    gm = Client.of(served.links(served.create("Test", "solar")))
    gm(CAST["solar"])
    ann, heard = gm.invite("Ann", "Fhet"), threading.Event()

    def plot():
        while not heard.wait(0.1):
            gm("roll 1d6 --secret")

    url, headers = ann._prepare("~/live", None)
    (plotting := threading.Thread(target=plot)).start()
    try:
        with http.stream("GET", url, headers=headers) as reply:
            assert ": still here" in reply.iter_lines()
    finally:
        heard.set()
        plotting.join()
