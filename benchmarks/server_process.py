"""The real server in a process of its own, on loopback, for the benchmarks that time it."""

import http.client
import io
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart


class Reply(NamedTuple):
    status: int
    body: bytes
    location: str | None


class Server(NamedTuple):
    pid: int
    port: int

    def send(self, path: str, body: bytes | None = None, content_type: str = "application/octet-stream") -> Reply:
        with closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request("GET" if body is None else "POST", path, body, {"Content-Type": content_type})
            response = connection.getresponse()
            return Reply(response.status, response.read(), response.getheader("Location"))

    def upload(self, data: bytes) -> Reply:
        """What a browser does: posts the form, follows it to the answer's page, and fetches the picture there."""
        boundary, body = encode_multipart({"image": FileStorage(io.BytesIO(data), "shot.png")})
        reply = self.send("/", body, f'multipart/form-data; boundary="{boundary}"')
        if not reply.location:
            return reply
        page = self.send(reply.location)
        picture = self.send(f"{reply.location}/view.jpg") if page.status == 200 else page
        return page._replace(status=picture.status)

    def abandon(self, data: bytes, after_seconds: float) -> None:
        with closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request("POST", "/api/solve", data)
            time.sleep(after_seconds)

    def megabytes(self) -> float:
        """Its resident memory, with that of its Tesseract processes."""
        table = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss=,comm="], text=True)
        processes = (line.split(maxsplit=3) for line in table.splitlines())
        # A child that has not yet become Tesseract shows the server's own memory as its.
        own = (rss for pid, parent, rss, name in processes if int(parent if "tesseract" in name else pid) == self.pid)
        return sum(map(int, own)) / 1024


@contextmanager
def running_server() -> Iterator[Server]:
    with subprocess.Popen(
        [sys.executable, "-m", "solve_shot.server", "--port", "0"], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            assert process.stdout
            if not (link := re.search(r":(\d+)/", process.stdout.readline())):
                raise SystemExit("The server did not start.")
            yield Server(process.pid, int(link[1]))
        finally:
            process.terminate()
