import errno
import signal
import socket
import subprocess
import sys

import pytest

from rollkeeper.web.http import address
from serving import Client, entries_until_state, http, serve_process


def rollkeeper(*words):
    command = [sys.executable, "-m", "rollkeeper", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def test_the_terminal_shows_up_live_and_a_killed_server_keeps_its_links(solar):
    path = solar.store.path
    with serve_process(path, "--port", 0) as (_, printed):
        (links,) = printed["tables"]
        gm = Client.of(links)
        player = gm.invite("Ann", "Kaylia")
        assert links["api"].startswith("http://127.0.0.1:")
        assert http.get(links["gm_url"]).is_success
        with player.stream() as events:
            entries_until_state(events)
            assert rollkeeper("-c", path, "set", "Kaylia", "luck", 1).returncode == 0
            assert entries_until_state(events)[1]["combatants"][0]["luck"] == 1
    port = links["api"].split(":")[2].partition("/")[0]
    with serve_process(path, "--port", port) as (_, printed):
        assert printed["tables"] == [links]
        assert player("luck Kaylia --odds")["odds"]["lucky"] == "1/6"


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process there")
def test_a_bad_file_spoils_no_other_and_ctrl_c_stops_quietly(solar, hits, tmp_path):
    (tmp_path / "letter.rollkeeper").write_text("Dear table,")
    with serve_process(tmp_path, "--port", 0, stderr=subprocess.PIPE) as (process, printed):
        assert len(printed["tables"]) == 2
        assert "letter.rollkeeper is not a Rollkeeper campaign" in printed["text"]
        with Client.of(printed["tables"][0]).stream() as events:
            entries_until_state(events)
            process.send_signal(signal.SIGINT)
            assert list(events) == []
        assert (process.communicate(timeout=30), process.returncode) == (("", ""), 0)


def test_what_stops_it_from_starting_is_said_in_a_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for words, cause in [
            ([tmp_path, "--port", taken.getsockname()[1]], "--port"),
            ([tmp_path / "missing.rollkeeper", "--port", 0], "no campaign file"),
            ([tmp_path, "--public-url", "table.example.org/x"], "https://"),
        ]:
            done = rollkeeper("serve", "--no-browser", *words)
            assert (done.returncode, cause in done.stderr, done.stderr.count("\n")) == (2, True, 1)


@pytest.mark.parametrize(("theirs", "lan"), [("", False), ("127.0.0.1", True)])
def test_a_port_that_macos_would_share_is_passed_over(monkeypatch, theirs, lan):
    class Darwin(socket.socket):
        def bind(self, where):
            if where == (theirs, address.PORT):
                raise OSError(errno.EADDRINUSE, "Address already in use")
            self.port = where[1]

        def listen(self, backlog):
            pass

    monkeypatch.setattr(socket, "socket", Darwin)
    with address.listen(None, lan=lan) as listener:
        assert listener.port == address.PORT + 1
