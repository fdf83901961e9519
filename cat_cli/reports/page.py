"""Self-contained HTML pages. Every template extends `base.html`, and may import `parts.html`."""

import re
from functools import cache
from typing import TYPE_CHECKING

from cat_cli import __version__

if TYPE_CHECKING:
    from jinja2 import Environment

_QUOTED = re.compile(r"(?<!\S)`([a-z][a-z_ -]*)`(?!\w)")  # A command or a key, as messages quote them.


def render_page(template_name: str, **values: object) -> str:
    """Fill a file of `templates/`. Every value is escaped, unless it is `markupsafe.Markup`."""
    return _environment().get_template(template_name).render(version=__version__, **values)


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined
    from markupsafe import Markup, escape

    def prose(text: str) -> Markup:
        return Markup(_QUOTED.sub(r"<code>\1</code>", str(escape(text))))

    environment = Environment(
        loader=PackageLoader("cat_cli.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["prose"] = prose
    return environment
