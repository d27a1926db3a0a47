from contextlib import ExitStack, closing

import pytest
from chromium import launched
from mock_server import MockServer
from web_table import Server, Tab


@pytest.fixture(scope="module")
def browser():
    with launched() as one:
        yield one


@pytest.fixture
def stack():
    with ExitStack() as one:
        yield one


@pytest.fixture
def serve(stack):
    return lambda *flags: stack.enter_context(Server(*flags))


@pytest.fixture
def model(stack):
    return stack.enter_context(MockServer())


@pytest.fixture
def visit(browser, stack):
    """Opens an address in a new browser profile. No page may raise, or break its content security policy."""
    tabs = []

    def open_tab(url, **options):
        options = {"viewport": {"width": 1400, "height": 900}} | options
        tabs.append(Tab(stack.enter_context(closing(browser.new_context(**options))), url))
        return tabs[-1]

    yield open_tab
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture
def tab(serve, visit):
    """At a new game of Ocean with the oracle, as Mara, who has the floor."""
    server = serve("--model", "oracle")
    one = visit(server.url).begin().to_the_floor()
    one.server = server
    return one
