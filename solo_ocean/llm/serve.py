"""The embedded llama.cpp, run as a child process. It ends when its standard input closes, however the parent died."""

import json
import os
import sys
import threading


def main() -> None:
    config = json.loads(sys.stdin.readline())

    def follow_parent() -> None:
        sys.stdin.read()
        os._exit(0)

    watcher = threading.Thread(target=follow_parent, daemon=True)
    watcher.start()

    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = config["path"]
    params.n_ctx = config["context"]
    params.api_keys = [config["key"]]  # Without one, any web page could use the port.
    params.ui = False
    params.endpoint_slots = False
    params.verbosity = 1  # Errors only; the parent reads them if loading fails.
    params.cache_ram_mib = 0  # There is one story, so no other prompt is worth keeping in memory.
    params.warmup = False
    params.flash_attn_type = type(params.flash_attn_type)(0)
    server = xllamacpp.Server(params)
    print(server.listening_address, flush=True)
    watcher.join()


if __name__ == "__main__":
    main()
