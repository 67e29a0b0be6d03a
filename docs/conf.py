"""Sphinx's settings. The pages link to one another as files, so that they also read well in the repository."""

import posixpath
import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

import gensim_affect

project = "gensim-affect"
release = gensim_affect.__version__
extensions = ["sphinx.ext.autodoc", "sphinx.ext.napoleon"]
html_theme = "furo"
html_title = project
html_show_copyright = False
highlight_language = "none"
autodoc_default_options = {"members": True, "inherited-members": True}
autodoc_member_order = "bysource"
autodoc_typehints = "none"
napoleon_use_ivar = True
napoleon_use_param = False  # which would misread a line that names several arguments
napoleon_use_rtype = False

PAGE_LINK = re.compile(r"(?:([\w./]+)\.rst)?(?:#([\w-]+))?")


def resolve_page_links(app: Sphinx, tree: nodes.document, page: str) -> None:
    """Point ``page.rst#section`` at the built page, and warn if there is no such page or section."""
    for link in tree.findall(nodes.reference):
        found = PAGE_LINK.fullmatch(link.get("refuri") or " ")
        if not found or link.get("internal"):
            continue
        name, section = found.groups()
        path = posixpath.normpath(posixpath.join(posixpath.dirname(page), name)) if name else page
        target = path.removeprefix("docs/")  # as the included CONTRIBUTING.rst names them
        if target not in app.env.found_docs or (section and section not in app.env.get_doctree(target).ids):
            logging.getLogger(__name__).warning("broken link to %s", link["refuri"], location=link)
        link["refuri"] = app.builder.get_relative_uri(page, target) + (f"#{section}" if section else "")


def skip_foreign_members(app: Sphinx, kind: str, name: str, member: Any, skip: bool, options: Any) -> bool:
    """gensim and scikit-learn document their own methods."""
    defined_in = getattr(getattr(member, "fget", member), "__module__", None) or ""
    return skip or not defined_in.startswith("gensim_affect")


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", resolve_page_links)
    app.connect("autodoc-skip-member", skip_foreign_members)
