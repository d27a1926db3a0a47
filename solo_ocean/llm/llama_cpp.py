"""What llama.cpp offers beyond the OpenAI API, used to keep a small model plain, fresh and brief."""

import json
from collections.abc import Sequence

from solo_ocean.english.sentences import sentence_ends
from solo_ocean.llm.completion import Message

# Counts arrive with every token, so that a reply which is stopped early is still counted.
ALWAYS = {"timings_per_token": True, "return_progress": True, "chat_template_kwargs": {"enable_thinking": False}}
READ_ONLY = {**ALWAYS, "add_generation_prompt": False}  # What begins a reply would be read for nothing.
SHIFT = {**READ_ONLY, "n_cache_reuse": 48}  # Tokens that must match, which is more than two rows begin with by chance.
NAME = "root ::= [A-Z] [a-z]{2,15}"
# One word more than a name may have, so that a sentence which was cut off can be told from a name.
# None begins with a digit, or a model that meant "3:00 alarm" would stop at "3".
FEW_WORDS = r"""root ::= " " first rest (" " letter rest){0,5} ("." | "\n")
rest ::= (letter | ['’]){0,15}
letter ::= first | [0-9]
first ::= [^ 0-9\n\[\]{}()*#<>|«»"“'‘’_,;:—.!?]"""

_STALE = ("like", "seems", "seem", "sense", "eerie", "faint", "thick", "feel", "suddenly", "-", "–")
# A small model furnishes every room with these. Without them it has to think of something.
# A bias falls on every token of a word, so some are cut down to their first.
_STOCK = ("dim", "dusty", "clutter", "flick", "series", "various", "air", "small", "large", "lined", "carefully")
_JOINING = ("and", "as", "while", "with", "that", "which")


def begun(question: str, start: str) -> list[Message]:
    """A question by itself, and the start of its reply, which llama.cpp goes on from."""
    return [{"role": "user", "content": question}, {"role": "assistant", "content": start}]


def _grammar(then: str) -> str:
    """One paragraph with no markup: at least a few words or, given `then`, one clause and then those words.

    With a comma to go on from, a small model says in its first sentence what the second is for.
    """
    plain = r"[^\n\[\]{}*#<]"
    if not then:
        return f"root ::= {plain}{{12}} {plain}*"
    return rf'root ::= [^\n\[\]{{}}*#<.!?,;"]+ "." {json.dumps(" " + then, ensure_ascii=False)} {plain}+'


def one_of(options: Sequence[str], most: int = 1) -> str:
    """The rest of a line that holds one of these, or as many as `most`.

    A model that is denied its full stop goes on into a longer option.
    """
    option = " | ".join(json.dumps(one, ensure_ascii=False) for one in options)
    return f'root ::= " " option (", " option){{0,{most - 1}}} "."? "\\n"?\noption ::= {option}'


def _line(least: int, clause: bool) -> str:
    banned = r"\n\[\]{}()*#<>|«»" + ",;:—" * clause  # In brackets a small model writes notes to itself.
    return rf'root ::= [^{banned}.!?]{{{least}}} [^{banned}]* "\n"?'


def sampling(avoid: Sequence[str], then: str, seed: int, line: int = 0, clause: bool = False) -> dict[str, object]:
    """Small models copy the story back, run on and pile up similes. This leans against all three.

    `line` asks for the rest of a line, whose first sentence has at least so many letters. A `clause` has no comma.
    """
    nudges = [[".", 1.5], ['."', 1.0], [" as", -1.0], *([f" {word}", -2.0] for word in _STALE)]
    nudges += [[f" {word}", -3.0] for word in _JOINING if clause]
    nudges += [[f" {word}", -5.0] for word in _STOCK if line]
    return {
        "seed": seed,
        "min_p": 0.08,
        "dry_multiplier": 0.8,
        "dry_allowed_length": 3,
        "dry_penalty_last_n": 4096,
        "logit_bias": nudges + [[f" {word}", -20.0] for word in avoid],
        "grammar": _line(line, clause) if line else _grammar(then),
    }


def end_of(text: str, start: str, count: int) -> int | None:
    """Where the model's own `count`th sentence ends, once it is certain that it has."""
    ends = [end for end in sentence_ends(text) if end > len(start) + 1]
    if len(ends) >= count and (ends[count - 1] < len(text) or text.endswith(".")):
        return ends[count - 1]
    return None
