"""Reads a pack's folder, and its index.html as a tree, for the tests that look at them."""

from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder


class _Reader(HTMLParser):
    """Fails on a tag that is closed out of turn."""

    def __init__(self):
        super().__init__()
        self.builder = TreeBuilder()
        self.open = []

    def handle_starttag(self, tag, attrs):
        self.builder.start(tag, dict(attrs))
        self.open.append(tag)
        if tag == "meta":
            self.handle_endtag(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag, tag
        self.builder.end(tag)

    def handle_data(self, data):
        if self.open and "svg" not in self.open:
            self.builder.data(data)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def words(element):
    """An element's text, without the letters in its pictures."""
    return " ".join("".join(element.itertext()).split())


class Booklet:
    def __init__(self, folder):
        reader = _Reader()
        reader.feed((folder / "index.html").read_text(encoding="utf-8"))
        assert not reader.open, reader.open
        self.root = reader.builder.close()
        self.pages = self.root.findall("body/section")
        self.title = words(self.root.find(".//h1"))
        self.puzzles = self.root.findall(".//figure[@class='puzzle']")
        self.solutions = self.root.findall(".//figure[@class='solution']")
        self.goals = [words(puzzle.find("p[@class='goal']")) for puzzle in self.puzzles]
        self.names = [words(puzzle.find("figcaption/bdi")) for puzzle in self.puzzles]
        self.key = {entry.findtext("p/b").rstrip("."): entry for entry in self.root.iter("div")
                    if entry.get("class", "").startswith("lesson")}
