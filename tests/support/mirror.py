"""A loopback server for the pipeline's download, and a process that fetches from it."""

import hashlib
import io
import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tutorbot.questions.pipeline import PACKAGE, RELEASE, Wheel

FETCH = """
import sys
from pathlib import Path
from tutorbot.questions.pipeline import Wheel, fetch
fetch(Path(sys.argv[1]), print, Wheel(sys.argv[2], int(sys.argv[3]), sys.argv[4]))
"""


class Mirror(ThreadingHTTPServer):
    """Serves a small wheel, and stalls halfway through it while `open` is clear."""

    def __init__(self, size=5000):
        super().__init__(("127.0.0.1", 0), Handler)
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            archive.writestr(f"{PACKAGE}/{RELEASE}/config.cfg", "[nlp]")
            archive.writestr(f"{PACKAGE}/{RELEASE}/parser/model", bytes(size))
        self.content, self.status, self.requests = content.getvalue(), 200, 0
        self.halfway, self.open = threading.Event(), threading.Event()
        self.open.set()
        url = f"http://127.0.0.1:{self.server_port}/model.whl"
        self.wheel = Wheel(url, len(self.content), hashlib.sha256(self.content).hexdigest())

    def handle_error(self, request, client_address):
        """A killed client is expected."""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests += 1
        self.send_response(server.status)
        self.end_headers()
        self.wfile.write(server.content[:2000])
        server.halfway.set()
        server.open.wait(30)
        self.wfile.write(server.content[2000:])

    def log_message(self, *_):
        pass


def folders(cache):
    return [path.name for path in cache.iterdir() if path.is_dir()]


def start_fetching(cache, mirror):
    return subprocess.Popen(
        [sys.executable, "-c", FETCH, cache, *map(str, mirror.wheel)], stdout=subprocess.DEVNULL
    )
