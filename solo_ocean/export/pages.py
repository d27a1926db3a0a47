"""What every HTML page shares: the templates, with players' words kept as text, and the base stylesheet."""

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

from solo_ocean.kernel.words import clean


def _cleaned(value: object) -> object:
    # The dots keep the spaces at either end, which `clean` would strip.
    return clean(f".{value}.")[1:-1] if type(value) is str else value


environment = Environment(
    loader=PackageLoader(__package__),
    autoescape=select_autoescape(["html"]),
    undefined=StrictUndefined,
    finalize=_cleaned,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)


def stylesheet(name: str = "base.css") -> Markup:
    """To go inside `<style>`, so that a page is one file."""
    return Markup(environment.get_template(name).render())
