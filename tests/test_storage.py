"""Downloads, the mirror and the cache."""

import hashlib
import lzma
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import wa_helpers as wa
from wa_helpers import cache
from wa_helpers.data import catalogue

CONTENT = b"cue,response\ncat,dog\n"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_response(404 if self.path == "/missing" else 200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write({"/truncated": CONTENT[:5], "/wrong": CONTENT.upper()}.get(self.path, CONTENT))

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A loopback server, and `offer(route)`, which makes it the catalogue's only data set."""
    for variable in ("WA_DATA", "WA_MIRROR"):
        monkeypatch.setenv(variable, str(tmp_path / variable))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:

        def offer(route, port=server.server_port):
            plain, packed = (hashlib.sha256(data).hexdigest() for data in (CONTENT, lzma.compress(CONTENT)))
            entry = catalogue.Entry(
                "set", "set/n.csv.xz", f"http://127.0.0.1:{port}/{route}", f"sha256:{plain}", str(len(CONTENT)), packed
            )
            monkeypatch.setattr(catalogue, "catalogue", lambda: {"set": [entry]})

        server.asked, server.offer = [], offer
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_a_download_happens_once_and_again_if_damaged(server):
    server.offer("good")
    assert wa.load_norms("set").response.tolist() == wa.load_norms("set").response.tolist() == ["dog"]
    (path,) = catalogue.fetch("set")
    assert server.asked == ["/good"] and path.stat().st_mode & 0o044
    path.write_bytes(CONTENT[:-1] + b"x")
    assert catalogue.fetch("set")[0].read_bytes() == CONTENT


@pytest.mark.parametrize("route", ["truncated", "wrong", "missing", "refused"])
def test_a_bad_download_leaves_nothing_and_names_the_demo(server, tmp_path, route):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        server.offer(route, closed.getsockname()[1] if route == "refused" else server.server_port)
        with pytest.raises(wa.DataError, match="make demo"):
            catalogue.fetch("set")
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_the_mirror_comes_before_the_network_and_can_fill_another(server, tmp_path):
    server.offer("good")
    (tmp_path / "WA_MIRROR/set").mkdir(parents=True)
    (tmp_path / "WA_MIRROR/set/n.csv.xz").write_bytes(lzma.compress(CONTENT))
    assert wa.load_norms("set").cue.tolist() == ["cat"]
    assert catalogue.fetch("set", into=tmp_path / "room") == [tmp_path / "room/set/n.csv.xz"]
    assert (tmp_path / "room/set/n.csv.xz").is_file() and not server.asked


@pytest.fixture
def counted(tmp_path, monkeypatch):
    monkeypatch.setenv("WA_CACHE", str(tmp_path / "cache"))
    calls = []

    def work(value, setting=1) -> dict:
        calls.append(value)
        return {
            "array": np.arange(300),
            "table": pd.DataFrame({"w": ["nan"]}),
            "graph": sparse.eye_array(2, format="csr"),
        }

    work.__module__ = "wa_helpers.data.example"
    return cache.cached(work), calls


def test_any_change_of_input_or_code_misses_the_cache(counted, write, monkeypatch):
    work, calls = counted
    table, path = pd.DataFrame({"word": ["a", "bc"], "x": [1, 2]}), write("f", "one")
    inputs = [
        path,
        table,
        table.assign(word=["ab", "c"]),
        table.assign(x=[1, 3]),
        np.zeros(2),
        np.zeros((2, 1)),
        wa.WordSpace("a", [[1]]),
        wa.WordSpace("b", [[1]]),
    ]
    results = [work(value) for value in inputs * 2]
    assert len(calls) == len(inputs)
    assert results[-1]["table"].w[0] == "nan" and results[-1]["graph"][1, 1] == 1
    work(write("f", "two")), work(path, setting=2)
    monkeypatch.setattr(cache, "code_digest", lambda layer: "edited")
    work(path)
    assert len(calls) == len(inputs) + 3


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: data[:900] + b"\xff" + data[901:], lambda data: b""]
)
def test_a_damaged_entry_is_rebuilt(counted, tmp_path, damage):
    work, calls = counted
    work(1)
    (entry,) = (tmp_path / "cache").iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert work(1)["array"].tolist() == work(1)["array"].tolist() == list(range(300)) and len(calls) == 2


def test_a_full_disk_loses_nothing(counted, tmp_path, write, monkeypatch):
    def full(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(np, "save", full)
    assert len(counted[0](1)["array"]) == 300 and not list((tmp_path / "cache").iterdir())
    monkeypatch.setattr("wa_helpers.space._as_text", full)
    with pytest.raises(OSError, match="No space"):
        wa.WordSpace("a", [[1]]).save(path := write("v.txt", "earlier"))
    assert path.read_text() == "earlier"
