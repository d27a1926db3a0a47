"""The table in a browser: a local server, and the pages in `static/`. Its routes are private."""
