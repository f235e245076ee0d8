"""Sends a line of cases/routes.txt to a server of its own, and tells what came back."""

import http.client
import json
import re
import subprocess
from contextlib import contextmanager

from commands import environment
from compare import parse
from releases import FILES, PATIENCE

LIMITS = ["--threads", "2", "--max-memory", "256M", "--max-time", "100"]
CASE = re.compile(r"(?P<method>\S+) (?P<path>\S+)(?P<headers>(?: <[^>]*>)*) ?(?P<body>.*)")
HEADERS_PINNED = ["content-type", "x-content-type-options", "cross-origin-resource-policy"]


@contextmanager
def serving(program, limits=LIMITS):
    """The port of a new `grundy serve`."""
    command = [program, "serve", "--port", "0", *limits]
    with subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            first_line = server.stdout.readline()
            address = re.fullmatch(rb"http://127\.0\.0\.1:(\d+)/\n", first_line)
            assert address, first_line
            yield int(address[1])
        finally:
            server.kill()


def exchange(port, case):
    """The response and its text."""
    method, path, headers, body = CASE.fullmatch(case).groups()
    headers = dict(re.findall(r"<([^:]*): ([^>]*)>", headers.replace("PORT", str(port))))
    body = re.sub(r"@([\w-]+\.\w+)", lambda name: json.dumps((FILES / name[1]).read_text(encoding="utf-8")), body)
    body = re.sub(r"«(\d+) of (.*?)»", lambda repeat: repeat[2] * int(repeat[1]), body).replace("«BOM»", "\ufeff")
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
    try:
        connection.request(method, path, body.encode(), headers)
        response = connection.getresponse()
        return response, response.read().decode()
    finally:
        connection.close()


def observe(port, case):
    response, text = exchange(port, case)
    match response.getheader("content-type"):
        case "application/json":
            body = pinned(parse(text))
        case "application/x-ndjson":
            # How many lines of progress come first depends on the clock.
            body = pinned(parse(text.splitlines()[-1]))
        case _:
            body = "<text>" if text else ""
    # The headers that every answer has are pinned on the few that are not computed.
    names = HEADERS_PINNED if case.startswith("GET") else HEADERS_PINNED[:1]
    return {"status": response.status, **{name: response.getheader(name) for name in names}, "body": body}


def pinned(answer):
    """The answer without its free wording, and with the lists that may grow turned into keys."""
    if error := answer.get("error"):
        hide(error, "message")
        if isinstance(error.get("hint", 0), str | None):
            error["hint"] = "<text or null>"
        if isinstance(error.get("notes"), list) and all(isinstance(note, str) for note in error["notes"]):
            error["notes"] = "<texts>"
    if isinstance(answer.get("notes"), list):
        answer["notes"] = ["<text>" if isinstance(note, str) else note for note in answer["notes"]]
    if "version" in answer:
        hide(answer, "version")
        for example in answer["examples"]:
            hide(example, "rules")
        for key in ("games", "examples"):
            answer[key] = {item["name"]: item for item in answer[key]}
    return answer


def hide(keys, name):
    if isinstance(keys.get(name), str) and keys[name]:
        keys[name] = "<text>"
