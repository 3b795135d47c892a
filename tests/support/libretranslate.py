"""A mock LibreTranslate server on loopback, with the behaviour of version 1.11.

It detects one language for a whole `source: auto` batch, lists Chinese as zh-Hans, and rejects
an unsupported language or an oversized request with 400.
"""

import json
import threading
from collections import Counter
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

LANGUAGES = ["de", "en", "es", "fr", "nb", "pt", "pt-BR", "zh-Hans", "zh-Hant"]
LANGUAGE_BY_FIRST_WORD = {"hola": "es", "salut": "fr", "hallo": "de"}
API_KEY = "right"


class RequestHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_json(200, [{"code": code, "targets": LANGUAGES} for code in LANGUAGES])

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(body)
        texts, source, target = body["q"], body["source"], body["target"]
        if source == "auto":
            detected = Counter(LANGUAGE_BY_FIRST_WORD.get(text.split()[0], "en") for text in texts)
            source = detected.most_common(1)[0][0]
        if "api_key" not in body:
            self.send_json(400, {"error": "Please contact the server operator to get an API key"})
        elif body["api_key"] != API_KEY:
            self.send_json(403, {"error": "Invalid API key"})
        elif len(texts) > self.server.batch_limit or max(map(len, texts)) > self.server.char_limit:
            self.send_json(400, {"error": "Invalid request: request (9) exceeds text limit (1)"})
        elif unsupported := {source, target} - set(LANGUAGES):
            self.send_json(400, {"error": f"{unsupported.pop()} is not supported"})
        else:
            self.send_json(200, {"translatedText": [f"{source}>{target} {text}" for text in texts]})

    def send_json(self, status_code, content):
        self.send_response(status_code)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *arguments):
        """Keep the test output quiet."""


@contextmanager
def run_libretranslate():
    """Yield the server. Its `requests` holds the body of each request to /translate."""
    with HTTPServer(("127.0.0.1", 0), RequestHandler) as server:
        server.requests, server.batch_limit, server.char_limit = [], 100, 5000
        server.url = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()
