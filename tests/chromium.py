"""The system's Chromium."""

import os
import shutil
from contextlib import contextmanager

import pytest


def installed():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no chromium on the PATH.")
    return program


@contextmanager
def launched():
    """Playwright keeps an event loop running meanwhile, which the terminal's tests can't run beside."""
    from playwright.sync_api import sync_playwright

    program = installed()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)
