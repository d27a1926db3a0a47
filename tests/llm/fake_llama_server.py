"""Stands in for the llama-server program. A JSON file beside it says how it behaves, and it notes each start."""

import json
import os
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import pairwise
from pathlib import Path

program, words = Path(sys.argv[1]), sys.argv[2:]
acts = json.loads(program.with_suffix(".json").read_text())
flags = dict(pairwise(words))


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *args):
        pass

    def answer(self, status, body):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def do_GET(self):
        self.answer(200 if self.path == "/health" else 404, {})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.headers["Authorization"] != f"Bearer {os.environ['LLAMA_API_KEY']}":
            return self.answer(401, {})
        if self.path.endswith("action=save"):
            Path(flags["--slot-save-path"], body["filename"]).write_text("the story")
        speed = acts["speed"] * (acts.get("threaded", 1) if "--threads" in flags else 1)
        self.answer(200, {"timings": {"prompt_per_second": speed, "predicted_per_second": speed}})


if words == ["--list-devices"]:
    print("Available devices:\n  BLAS: Accelerate (0 MiB, 0 MiB free)")
    sys.exit(print("  CUDA0: Card (8192 MiB, 8000 MiB free)" if acts.get("gpu") else ""))
with program.with_suffix(".starts").open("a") as starts:
    print(json.dumps({"pid": os.getpid(), "flags": flags, "variables": dict(os.environ)}), file=starts)
if acts.get("broken"):
    sys.exit("error: unknown model architecture")
HTTPServer((flags["--host"], int(flags["--port"])), Handler).serve_forever()
