"""PNG and YAML for the core's codecs.c, which imports this when a file first needs it."""

from __future__ import annotations

import io
from typing import TypeAlias

import numpy as np
import yaml
from PIL import Image, PngImagePlugin

Node: TypeAlias = tuple[bytes, int, int]


def _with_eight_bits(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips 16-bit greys, where libpng scales them."""
    deep = np.asarray(image).astype(np.uint32)
    grey = Image.fromarray(((deep + 128) // 257).astype(np.uint8))
    if "transparency" in image.info:
        grey.putalpha(Image.fromarray(deep != image.info["transparency"]))
    return grey


def decode_png(data: bytes, most_cells: int) -> tuple[int, int, int, bytes] | str:
    """The width, height, channels and pixels; or else what is wrong with the file."""
    try:
        # Image.open would apply a limit on size of its own, which is lower than the engine's.
        image: Image.Image = PngImagePlugin.PngImageFile(io.BytesIO(data))
        if image.width * image.height > most_cells:
            return image.width, image.height, 1, b""
        if image.mode.startswith("I"):
            image = _with_eight_bits(image)
        if image.has_transparency_data:
            image = image.convert("RGBA")
        elif image.mode not in ("L", "RGB"):
            image = image.convert("RGB")
        return image.width, image.height, len(image.mode), image.tobytes()
    except (OSError, SyntaxError, ValueError) as error:
        return str(error)


def encode_png(width: int, height: int, pixels: bytes) -> bytes:
    file = io.BytesIO()
    Image.frombytes("RGB", (width, height), pixels).save(file, "PNG")
    return file.getvalue()


def _node(node: yaml.Node) -> Node:
    text = node.value if isinstance(node, yaml.ScalarNode) else ""
    return text.encode(errors="replace"), node.start_mark.line, node.start_mark.column


def decode_yaml(text: str, most_items: int) -> tuple[Node, list[list[Node]] | None]:
    """The root, whose text is the problem if there is one, and its pairs if it is a mapping."""
    try:
        # YAML allows a tab wherever the engine leaves one, but PyYAML does not.
        root = next(yaml.compose_all(text.replace("\t", " "), yaml.SafeLoader), None)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        return (
            f"{error.problem}".encode(),
            mark.line if mark else 0,
            mark.column if mark else 0,
        ), None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        return (str(error).splitlines()[0].encode(), 0, 0), None
    if not isinstance(root, yaml.MappingNode):
        return (b"", *_node(root)[1:]) if root else (b"", 0, 0), None
    pairs = []
    for key, value in root.value:
        items = value.value[: most_items + 1] if isinstance(value, yaml.SequenceNode) else []
        pairs.append([_node(node) for node in (key, value, *items)])
    return _node(root), pairs
