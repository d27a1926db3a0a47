"""Turning a story and a question into chat messages."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from langchain_core.messages import BaseMessage, convert_to_openai_messages, merge_message_runs
from langchain_core.prompts import (
    ChatPromptTemplate,
    FewShotChatMessagePromptTemplate,
    MessagesPlaceholder,
    PromptTemplate,
)

from solo_ocean.english.sentences import gist
from solo_ocean.kernel.words import listed, tokens
from solo_ocean.llm.completion import Message
from solo_ocean.llm.endpoints import Endpoint
from solo_ocean.players import language, memory
from solo_ocean.players.memory import Memory
from solo_ocean.players.templates import Templates
from solo_ocean.players.turns import Turn

QUESTION_TOKENS = 450  # Kept free for the question, so that the story's share doesn't depend on it.
MAX_STORY_TOKENS = 12_000  # More costs money and time, and tells no better a story.
QUOTED_TOKENS = 150
_SAMPLE_TOKENS = 60
_SUMMING_UP = ("facts", "earlier", "summarise")
_TURN_TOKENS = 8  # What a chat template puts round a message.

# Text from players goes in as values, never into a template. One system message and then strict turns, from the
# user first and last, is the only shape that every chat template takes.
_CHAT = ChatPromptTemplate(
    [("system", "{system}"), MessagesPlaceholder("examples"), ("human", "{story}"), ("human", "{question}")]
)
_EXAMPLE = ChatPromptTemplate([("human", "{ask}"), ("ai", "{reply}")])


class Prompter:
    def __init__(
        self,
        templates: Templates,
        inventing: bool = False,
        endpoint: Endpoint | None = None,
        reads_fast: Callable[[], bool] = lambda: False,
    ) -> None:
        self.templates, self.inventing, self._endpoint = templates, inventing, endpoint or Endpoint("")
        self._reads_fast = reads_fast

    def _reads_all(self, turn: Turn) -> bool:
        """On llama.cpp every line of dice would cost a wait, and a small model starts making up its own."""
        return self.invents(turn) and self._reads_fast()

    def invents(self, turn: Turn) -> bool:
        return self.inventing and turn.inventive

    def shifts(self, turn: Turn) -> bool:
        """A user's own headings for the facts and the summary need the layout that has them."""
        return self.invents(turn) and self._endpoint.shifts and self.templates.own.isdisjoint(_SUMMING_UP)

    def reads_apart(self, turn: Turn) -> bool:
        """Whether lines are read in a prompt of their own, with examples and no story."""
        return self.invents(turn) and self._endpoint.two_slots and "invent_examples" not in self.templates.own

    def _examples(self, name: str) -> list[dict[str, str]]:
        """In their file each is a paragraph: one line that asks, and then the reply."""
        pairs = (one.strip().partition("\n") for one in self.text(name).split("\n\n"))
        return [{"ask": ask, "reply": reply} for ask, _, reply in pairs if reply]

    def examples(self, turn: Turn) -> list[BaseMessage]:
        # Ours teach the reading of a human's line, and a small model with no human to follow makes them its story.
        needed = turn.human is not None or "invent_examples" in self.templates.own
        if not (self.invents(turn) and needed) or self.reads_apart(turn):
            return []
        examples = self._examples("invent_examples")
        return (
            FewShotChatMessagePromptTemplate(examples=examples, example_prompt=_EXAMPLE).format_messages()
            if examples
            else []
        )

    @cached_property
    def apart(self) -> tuple[str, str]:
        """That prompt's question, and the start of its reply. A line is read as one more example."""
        examples = [*self._examples("invent_local_examples"), *self._examples("invent_examples")]
        return "\n".join(one["ask"] for one in examples), "".join(f"\n{one['reply']}" for one in examples)

    def text(self, name: str, values: Mapping[str, str] | None = None) -> str:
        return fill(self.templates.find(name).body, values or {})

    def system(self, turn: Turn) -> str:
        agreed = turn.agreement
        human = next((one.name for one in turn.view.cast() if one.seat == turn.human), "")
        name = "invent_system" if self.invents(turn) and "system" not in self.templates.own else "system"
        parts = [self.text(name, {"tone": agreed.tone}), self.text(f"stakes_{agreed.stakes}")]
        parts += [self.text("invent_human", {"human": human})] if human and self.invents(turn) else []
        parts += [self.text("premise", {"premise": agreed.premise})] if agreed.premise else []
        parts += [
            self.text(name, {"topics": listed(topics)})
            for name, topics in (("lines", agreed.lines), ("veils", agreed.veils))
            if topics
        ]
        return "\n".join(parts)

    def recall(self, turn: Turn, room: int, question: str = "", spare: int = 0) -> Memory:
        """`room` is the context, less the reply."""
        left = room - tokens(self.system(turn)) - max(QUESTION_TOKENS, tokens(question) + 60)
        left -= sum(tokens(one.text) + _TURN_TOKENS for one in self.examples(turn))
        quoted = turn.human if self.invents(turn) else None
        budget = max(200, min(MAX_STORY_TOKENS, left))
        return memory.recall(turn.story, budget, quoted, self.shifts(turn), spare, self._reads_all(turn))

    def question(
        self, turn: Turn, parts: Sequence[str], named: str = "", terse: bool = False, recalls: bool = False
    ) -> str:
        """The end of the prompt, which alone differs from seat to seat. `named` is the story's language, if known."""
        budget = memory.PRIVATE_TOKENS * (3 if self._reads_all(turn) else 1)
        secrets = [] if terse and not recalls else memory.private(turn.story, budget)
        known = self.text("private", {"lines": "\n".join(secrets)}) if secrets else ""
        sample = language_sample(turn)
        tongue = sample and self.text("language_named" if named else "language", {"sample": sample, "language": named})
        return "\n".join(filter(None, (known, "" if terse else turn.view.situation(), *parts, tongue)))

    def messages(self, turn: Turn, room: int, question: str) -> list[Message]:
        return self.laid_out(turn, self.recall(turn, room, question), question)

    def laid_out(self, turn: Turn, remembered: Memory, question: str = "") -> list[Message]:
        story = [self.text("facts", {"facts": "\n".join(remembered.facts)})] if remembered.facts else []
        story += [self.text("earlier", {"summary": remembered.summary})] if remembered.summary else []
        story.append(self.text("story", {"story": "\n".join(remembered.recent).strip()}))
        chat = _CHAT.format_messages(
            system=self.system(turn), examples=self.examples(turn), story="\n\n".join(story), question=question
        )
        return list(convert_to_openai_messages(merge_message_runs(chat, chunk_separator="\n\n")))


def language_sample(turn: Turn) -> str:
    return gist(" ".join(language.sample(turn).split()), _SAMPLE_TOKENS)


def fill(template: str, values: Mapping[str, str]) -> str:
    prompt = PromptTemplate.from_template(template)
    return prompt.format(**{name: values.get(name, "") for name in prompt.input_variables})


def values(turn: Turn, ideas: Mapping[str, str]) -> dict[str, str]:
    """What a question's placeholders stand for, each short enough to quote."""
    merged = {**turn.question.about, "heard": turn.heard, "ask": turn.question.ask, **ideas}
    return {name: gist(" ".join(value.split()), QUOTED_TOKENS) for name, value in merged.items()}
