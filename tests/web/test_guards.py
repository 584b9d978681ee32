"""Who the server answers, what it will read, and how the command fails."""

import socket

import pytest
from starlette.testclient import TestClient

from dicerules import limits
from dicerules.limits import REQUEST_BYTES
from dicerules.web.app import create_app
from helpers import cli

JSON = {"content-type": "application/json"}


def refusal(response):
    return response.status_code, response.json()["refusal"]["reason"]


@pytest.mark.parametrize(
    ("listening", "host", "status"),
    [
        ("127.0.0.1", "localhost:8000", 200),
        ("127.0.0.1", "[::1]:8000", 200),
        ("127.0.0.1", "localhost.other.test", 400),
        ("127.0.0.1", "localhost@other.test", 400),
        ("127.0.0.1", "192.0.2.7:8000", 400),
        ("127.0.0.1", "", 400),
        ("0.0.0.0", "192.0.2.7:8000", 200),
        ("0.0.0.0", f"{socket.gethostname()}.local:8000", 200),
        ("0.0.0.0", "other.test:8000", 400),
    ],
)
def test_the_host_header_must_name_this_server(listening, host, status):
    client = TestClient(create_app(host=listening))
    assert client.get("/", headers={"host": host}).status_code == status


def test_another_site_may_link_to_the_pages_and_do_no_more(client):
    link = {"sec-fetch-site": "cross-site", "sec-fetch-mode": "navigate"}
    assert client.get("/", headers=link).status_code == 200
    assert client.get("/api/play/catalogue", headers=link).status_code == 403
    assert client.get("/", headers=link | {"sec-fetch-mode": "no-cors"}).status_code == 403
    assert (
        client.post("/api/play/start", headers={"origin": "http://other.test"}).status_code == 403
    )


def test_the_page_may_load_nothing_from_elsewhere(client):
    assert client.get("/").headers["content-security-policy"].startswith("default-src 'self';")


@pytest.mark.parametrize("path", ["/porch.yaml", "/%2e%2e/app.py", "/api/nothing"])
def test_only_the_pages_own_files_are_served(client, path):
    assert client.get(path).status_code == 404


@pytest.mark.parametrize(
    ("content", "headers", "status", "reason"),
    [
        ("{}", {"content-type": "text/plain"}, 400, "as application/json"),
        ("{", JSON, 400, "not JSON"),
        ("[" * 50_000, JSON, 400, "not JSON"),
        ("[]", JSON, 400, "is not of type 'object'"),
        ("{}", JSON, 400, "'game' is a required property"),
    ],
    ids=range(5),
)
def test_a_malformed_request_gets_a_reason(client, content, headers, status, reason):
    code, said = refusal(client.post("/api/play/start", content=content, headers=headers))
    assert code == status and reason in said


@pytest.mark.parametrize(
    ("name", "most"), [("play/catalogue", REQUEST_BYTES), ("play/start", limits.SAVED_GAME_BYTES)]
)
def test_a_request_has_a_limit_even_if_it_declares_no_length(client, name, most):
    response = client.post(f"/api/{name}", content=iter([b" " * most, b" "]), headers=JSON)
    assert refusal(response) == (413, f"This is larger than the limit of {most:,} bytes.")


def test_a_call_that_is_not_in_the_table_is_refused(client):
    for name in ("play/nothing", "shelf/names"):
        assert refusal(client.post(f"/api/{name}", json={}))[0] == 404


def test_another_computer_needs_the_token_to_write(client, own_game):
    phone = TestClient(client.app, "http://127.0.0.1:8000", client=("192.0.2.1", 50000))
    text = own_game.read_text()
    asked = {"file": own_game.name, "text": text + "# mine\n", "base": text, "stamp": ""}
    for token in ("", "é".encode(), create_app().state.token):
        refused = phone.post("/api/workshop/save", json=asked, headers={"x-write-token": token})
        assert "open the link with a token" in refusal(refused)[1]
    assert own_game.read_text() == text
    phone.post("/api/workshop/save", json=asked, headers={"x-write-token": client.app.state.token})
    assert own_game.read_text() == asked["text"]


def test_a_slow_call_holds_up_no_other_lane_and_can_be_stopped(client, own_game):
    def read(lane, text):
        asked = {"file": None, "text": text, "stamp": "", "change": None}
        return client.post("/api/workshop/read", params={"lane": lane}, json=asked)

    def until_read(lane):
        while (response := read(lane, own_game.read_text())).status_code == 202:
            pass
        return response.json()

    tables = (f"  t{n}: {{dice: d400 * d{400 + n}, rows: {{1: x}}}}\n" for n in range(90))
    slow = "tables:\n" + "".join(tables)
    assert read("one", slow).status_code == 202
    assert until_read("two")["loads"]
    assert read("one", slow).status_code == 202
    client.post("/api/stop", params={"lane": "one"})
    assert until_read("one")["loads"]


def test_the_command_listens_on_loopback(server_address):
    assert server_address.startswith("http://127.0.0.1:")


def test_a_port_that_is_taken_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = cli("serve", "--port", port)
    assert result.exit_code == 2
    assert f"Port {port} is taken" in result.stderr


def test_a_missing_file_stops_the_command_before_it_listens(own_game):
    result = cli("serve", "proch.yaml", "--port", 0)
    assert result.exit_code == 1
    assert "proch.yaml" in result.stderr and "Play at" not in result.stderr
