"""A web server on loopback that logs its requests and fails on demand."""

import random
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit


class Answer(NamedTuple):
    status: int
    body: bytes = b""
    headers: tuple = ()


NOT_FOUND = Answer(404, b"<html>Not Found</html>")
BAD_GATEWAY = Answer(502, b"<html><h1>Please try again</h1></html>")
UNAVAILABLE = Answer(503, b"<html>Service Unavailable</html>")
SLOW_QUERY = Answer(503, b"OOPS-1", (("X-Lazr-OopsId", "OOPS-1"), ("Retry-After", "900")))
TOO_MANY = Answer(429, b"Slow down", (("Retry-After", "7"),))
HANG_UP = Answer(0)
FAULTS = (BAD_GATEWAY, UNAVAILABLE, SLOW_QUERY, TOO_MANY, HANG_UP)


class Request(NamedTuple):
    path: str
    query: dict
    headers: dict
    origin: str


class Server(ThreadingHTTPServer):
    """`service` answers a request, unless `fault` does."""

    def __init__(self, service):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.service = service
        self.fault = lambda request: None
        self.log = []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """Clients that are killed hang up."""

    def served(self):
        """The paths that were answered with a body since the last call."""
        log, self.log = self.log, []
        return [request.path for request, status in log if status == 200]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        url = urlsplit(self.path)
        request = Request(unquote(url.path), parse_qs(url.query), self.headers, self.server.url)
        answer = self.server.fault(request) or self.server.service(request)
        self.server.log.append((request, answer.status))
        headers = {"Content-Length": len(answer.body), **dict(answer.headers)}
        self.close_connection = answer == HANG_UP or headers["Content-Length"] != len(answer.body)
        if answer != HANG_UP:
            self.send_response(answer.status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(answer.body)

    def do_CONNECT(self):
        self.do_GET()

    def log_message(self, *_):
        pass


def files(directory):
    def answer(request):
        path = directory / request.path.lstrip("/")
        return Answer(200, path.read_bytes()) if path.is_file() else NOT_FOUND

    return answer


def flaky(share):
    """Fails that share of requests, the same ones whatever order threads send them in."""
    tries = Counter()

    def fault(request):
        key = f"{request.path}{request.query}"
        tries[key] += 1
        rng = random.Random(f"{key}{tries[key]}")
        return rng.choice(FAULTS) if rng.random() < share else None

    return fault
