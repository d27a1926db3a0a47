"""The pictures from character cards. They are kept in the data folder, so that a save holds only text."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from solo_ocean.config.paths import data_folder
from solo_ocean.kernel.errors import Usage
from solo_ocean.kernel.setup import Character

if TYPE_CHECKING:
    from PIL.Image import Image

_SIZE = (256, 256)
_FACE = (0.5, 0.15)  # A card is a tall picture, with the head near its top.
_MOST_PIXELS = 40_000_000


def folder() -> Path:
    return data_folder() / "portraits"


def path_of(character: Character) -> Path:
    return folder() / f"{sha256(repr((character.name, character.about)).encode()).hexdigest()[:24]}.png"


@contextmanager
def opened(data: bytes, called: str) -> Iterator[Image]:
    from PIL import Image

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(BytesIO(data), formats=["PNG", "JPEG", "WEBP"]) as image,
        ):
            if image.width * image.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            image.load()  # A card's text often comes after the picture.
            yield image
    except Image.DecompressionBombError:
        raise Usage(f"The picture in {called} is over the limit of {_MOST_PIXELS // 10**6} megapixels.") from None
    except (OSError, ValueError, SyntaxError):
        raise Usage(f"The picture in {called} is damaged, or cut short.") from None


def keep(character: Character, data: bytes, called: str) -> None:
    """Drawn afresh, so that nothing but the picture is in the file."""
    from PIL import ImageOps

    with opened(data, called) as image:
        square = ImageOps.fit(image.convert("RGBA"), _SIZE, centering=_FACE)
    with suppress(OSError):  # A game can do without it.
        folder().mkdir(parents=True, exist_ok=True)
        square.save(path_of(character))
