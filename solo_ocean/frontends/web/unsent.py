"""A half-made answer, kept on disk so that it outlasts the server. It is deleted once it has been sent."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from pydantic import BaseModel, ValidationError

from solo_ocean.config.paths import data_folder


class Unsent(BaseModel):
    typed: str = ""
    given: dict[str, str] = {}  # The fields so far of the question that follows step `at`.
    at: int = 0

    @classmethod
    def of(cls, save: Path) -> "Unsent":
        with suppress(OSError, ValidationError):
            return cls.model_validate_json(_path(save).read_bytes())
        return cls()

    def keep(self, save: Path) -> None:
        path = _path(save)
        with suppress(OSError):  # The page has its own copy of the words.
            if self.typed or self.given:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                path.write_text(self.model_dump_json(), "utf-8")
            else:
                path.unlink()


def _path(save: Path) -> Path:
    return data_folder() / "unsent" / f"{sha256(bytes(save.resolve())).hexdigest()[:24]}.json"
