"""The Python in the manual prints what the pages say."""

import doctest
import pathlib
import re

import pytest

import gridray
from conftest import ROOT


def blocks_of(page, kind):
    text = (ROOT / page).read_text("utf-8")
    blocks = re.findall(rf"^```{kind}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
    assert blocks
    return blocks


def test_the_readme(capsys):
    """The comment after each `print` is its output."""
    for code in blocks_of("README.md", "python"):
        exec(code, {})
        assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*  # (.*)", code)


def test_the_python_page():
    pytest.importorskip("skimage")
    pytest.importorskip("tcod")
    session = "\n".join(blocks_of("docs/python.md", "pycon"))
    test = doctest.DocTestParser().get_doctest(session, {}, "python.md", None, None)
    assert doctest.DocTestRunner().run(test).failed == 0


def test_the_package_s_docstring():
    failed, attempted = doctest.testmod(gridray)
    assert (failed, attempted > 0) == (0, True)


def test_the_package_is_installed_with_its_types():
    package = pathlib.Path(gridray.__file__).parent
    assert package != ROOT / "bindings" / "python" / "gridray"
    assert {"py.typed", "_core.pyi"} <= {file.name for file in package.iterdir()}
