"""What the server refuses. Every request goes to the server that the test has started."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from programs import BUILD, Server, Sheet, Start

PAGE = {"document": 0, "page": 1}
AREA = {"layer": "original", "x": 0, "y": 0, "width": 64, "height": 64, "reduction": 1}
QUERY = {**PAGE, **AREA, "filter": "all", "offset": 0, "limit": 9, "seal": 0, "model": 0, "name": "a.jpg"}
ENDPOINTS = [("GET", name) for name in ("state", "pages", "page", "view", "cutout", "figures")] + [
    ("POST", name) for name in ("edit", "upload", "rescan", "retrain", "revert", "save")]
REJECT = json.dumps({"type": "not_seal", "box": [0, 0, 50, 50]})


@pytest.fixture
def server(start: Start, scans: Path, forms: list[Sheet]) -> Server:
    forms[0].copy_to(scans)
    return start()


def test_listens_on_loopback_only(server: Server) -> None:
    sockets = [line.split() for table in Path("/proc/net").glob("tcp*") for line in table.read_text().splitlines()]
    listening = [fields[1] for fields in sockets if fields[3] == "0A" and fields[1].endswith(f":{server.port:04X}")]
    assert listening == [f"0100007F:{server.port:04X}"]


def test_each_run_has_its_own_token(server: Server, start: Start) -> None:
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=[0-9a-f]{32}", server.url)
    assert start().token != server.token


def test_every_request_for_data_needs_the_token(server: Server, scans: Path) -> None:
    for method, name in ENDPOINTS:
        body = REJECT if method == "POST" else None
        for token in ("", server.token[:-1], server.token[:-1] + "x", server.token + "0"):
            assert server.send(method, server.address(name, **QUERY, token=token), body).status == 401, name
        assert server.send(method, f"/api/{name}", body).status == 401, name
    assert [file.name for file in scans.iterdir()] == ["page.jpg"]
    for method, name in ENDPOINTS:
        reply = server.send(method, server.address(name, **QUERY), REJECT if method == "POST" else None)
        assert reply.status not in (401, 403, 404), name


def test_refuses_a_foreign_host_or_origin(server: Server) -> None:
    own = f"127.0.0.1:{server.port}"
    for target in ("/", server.address("state")):
        for host in ("", "127.0.0.1", f"example.test:{server.port}", f"{own}.example.test", f"{own}0"):
            assert server.send("GET", target, Host=host).status == 403, host
        for origin in ("", "null", "http://example.test", "http://127.0.0.1:1", f"https://{own}", f"http://{own}0"):
            assert server.send("GET", target, Origin=origin).status == 403, origin
        for host in (own, f"localhost:{server.port}"):
            assert server.send("GET", target, Host=host, Origin=f"http://{host}").status == 200
    assert server.send("POST", server.address("edit", **PAGE), REJECT, Origin="http://example.test").status == 403


def test_answers_are_not_cached_framed_or_shared(server: Server) -> None:
    for target in ("/", server.address("view", **PAGE, **AREA)):
        headers = server.send("GET", target).headers
        assert headers["Cache-Control"] == "no-store"
        assert re.match("default-src 'self';.*frame-ancestors 'none'", headers["Content-Security-Policy"])
        assert "Access-Control-Allow-Origin" not in headers


def test_no_address_names_a_file(server: Server, tmp_path: Path) -> None:
    (tmp_path / "outside.txt").write_text("private")
    for path in ("/page.jpg", "/../outside.txt", "/%2e%2e/outside.txt", f"/{tmp_path}/outside.txt"):
        assert server.send("GET", f"{path}?token={server.token}").status == 404
    assert server.send("GET", server.address("page", document="../outside.txt", page=1)).status == 400


def test_follows_no_link_out_of_the_folder(start: Start, scans: Path, tmp_path: Path, forms: list[Sheet]) -> None:
    outside = tmp_path / "scans-private"
    outside.mkdir()
    private = forms[1].copy_to(outside)
    page = forms[0].copy_to(scans, "a.jpg")
    (scans / "inner.jpg").symlink_to(page)
    (scans / "outer.jpg").symlink_to(private)
    (scans / "outer").symlink_to(outside)
    server = start()
    assert sorted(row["name"] for row in server.ranked_rows()) == ["a.jpg", "inner.jpg"]

    (scans / "redseal-corrections").symlink_to(outside)
    assert server.send("POST", server.address("edit", **PAGE), REJECT).status == 403
    assert list(outside.iterdir()) == [private]
    (scans / "redseal-corrections").unlink()

    view = server.address("view", **PAGE, **AREA)
    assert server.send("GET", view).status == 200
    page.unlink()
    page.symlink_to(private)
    assert server.send("GET", view).status == 403


def test_caps_uploads(server: Server) -> None:
    limit = server.call("GET", "state")["upload_limit"]
    upload = server.address("upload", name="big.jpg")
    assert server.send("POST", upload, None, **{"Content-Length": str(limit + 1)}).status == 413
    assert server.send("POST", upload, (bytes(limit // 100) for _ in range(101))).status == 413
    assert server.send("POST", upload, bytes(limit)).status == 422


def test_an_upload_is_never_written(server: Server, tmp_path: Path, forms: list[Sheet]) -> None:
    before = set(tmp_path.rglob("*"))
    reply = server.send("POST", server.address("upload", name="../escape.jpg"), forms[1].image.read_bytes())
    assert server.send("POST", server.address("edit", **json.loads(reply.body)), REJECT).status == 400
    assert set(tmp_path.rglob("*")) == before


def test_refuses_malformed_requests_and_carries_on(server: Server, scans: Path) -> None:
    edits = ["", "[]", "{", '{"type": "paint"}', '{"type": "seal", "box": [1, 2]}', "[" * 100_000,
             '{"type": "seal", "box": [-90, 0, 9, 9]}', '{"type": "ink", "width": 4, "points": []}',
             '{"type": "ink", "width": 4, "points": [[1e300, 0]]}']
    for edit in edits:
        assert server.send("POST", server.address("edit", **PAGE), edit).status == 400, edit[:60]
    for change, status in (({"x": 10**9}, 400), ({"width": -1}, 400), ({"layer": "x"}, 400), ({"page": 2}, 404),
                           ({"page": 0}, 404), ({"document": 7}, 404), ({"reduction": 10**9}, 200)):
        assert server.send("GET", server.address("view", **{**PAGE, **AREA, **change})).status == status, change
    assert server.send("GET", server.address("rescan")).status == 404
    assert [file.name for file in scans.iterdir()] == ["page.jpg"]


def test_explains_why_it_cannot_start(server: Server, scans: Path) -> None:
    for arguments, status, cause in (([], 2, "name one folder"), ([scans / "page.jpg"], 2, "is not a folder"),
                                     ([scans, "--port", server.port], 1, f"cannot listen on port {server.port}")):
        result = subprocess.run([BUILD / "redseal", "studio", *map(str, arguments)], capture_output=True, text=True)
        assert (result.returncode, result.stdout) == (status, "")
        assert cause in result.stderr
