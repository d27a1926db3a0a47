"""The guided player: the model writes from the oracle's sparks, and makes the story's choices."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import replace
from typing import Generic, Protocol, Self

from typing_extensions import TypeVar

from solo_ocean.english.sentences import gist, sentence_ends, sentences
from solo_ocean.english.stems import topic_in
from solo_ocean.english.tidy import tidy, unfenced, whole_sentences
from solo_ocean.kernel.entries import Author
from solo_ocean.kernel.history import Summary
from solo_ocean.kernel.questions import MAX_PROSE, TABLE, Answer, Field
from solo_ocean.llm import llama_cpp
from solo_ocean.llm.client import Client
from solo_ocean.llm.completion import Completion, ModelFailure, Overflow, Request
from solo_ocean.llm.endpoints import Endpoint
from solo_ocean.llm.watcher import Watcher
from solo_ocean.players import choices, guards, language, memory
from solo_ocean.players.guards import Rejected
from solo_ocean.players.prompting import Prompter, fill, language_sample, values
from solo_ocean.players.shifting import Shifter
from solo_ocean.players.templates import Template
from solo_ocean.players.turns import Advice, Oracle, Reply, Spark, Turn

T = TypeVar("T")
LEAST_CONTEXT = 1500  # Below this, shrinking the prompt would leave no story.
_RECENT_PROSE = 80
_ECHOED = 4
_FULL = 0.95  # Compact while the summary can still be made from every line that it will cover.


class Completer(Protocol):
    """A server's `Client`, or a chat model that a program has seated."""

    @property
    def endpoint(self) -> Endpoint: ...

    @property
    def llama(self) -> bool: ...

    @property
    def context(self) -> int: ...

    @property
    def thinks_in_context(self) -> bool: ...

    def complete(self, request: Request) -> Completion: ...


def delivered(result: Completion) -> Completion:
    """Raises `Rejected` for a reply that never came."""
    if result.refused:
        raise Rejected("blocked", result.objection) if result.objection else Rejected("refusal")
    if result.starved and not whole_sentences(unfenced(result.text)):
        raise Rejected("thinking")
    return result


def standing_in(reply: Reply, fault: Rejected) -> Reply:
    return replace(reply, author="stand_in", why=str(fault), silent=fault.fault in guards.FINAL)


C = TypeVar("C", bound=Completer, default=Client)


class ModelPlayer(Generic[C]):
    def __init__(self, client: C, prompter: Prompter, oracle: Oracle, watcher: Watcher, context: int | None) -> None:
        self.client, self.prompter, self.oracle, self.watcher = client, prompter, oracle, watcher
        self._context = context  # The user's figure, or the one that an overflow has shown.
        self._cancelled: Callable[[], bool] | None = None
        self._summing = memory.Unfinished()
        self._shifter = Shifter(prompter, lambda request: client.complete(request))
        self._languages: dict[str, str] = {}  # By a line that is in it.

    def early(self, cancelled: Callable[[], bool]) -> Self:
        """The same player working ahead: it shows nothing, and raises `Cancelled` once that is true."""
        twin = copy(self)
        twin.watcher, twin._cancelled = Watcher(), cancelled
        return twin

    @property
    def context(self) -> int:
        return self._context or self.client.context

    @property
    def reply_tokens(self) -> int:
        # Where there is room, a little thinking costs no second request.
        return 200 if self.client.llama else 300 if self.context < 8192 else 1200

    @property
    def room(self) -> int:
        return self.context - self.reply_tokens - self.context // 4 * self.client.thinks_in_context

    def reply(self, turn: Turn) -> Reply:
        oracle = turn.oracle or self.oracle
        advice, name = oracle.advise(turn), self.client.endpoint.name
        if advice.move or not (turn.question.prose or advice.open):
            return Reply(Answer("", advice.fields, advice.move), "oracle")
        self.compact(turn)
        try:
            fields = self._decide(turn, oracle, advice)
            if not turn.question.prose:
                return Reply(Answer("", fields), "model", name)
            text, opening = self.write(turn, oracle.spark(turn, fields))
            return Reply(Answer(text, fields), "model", name, opening)
        except Rejected as fault:
            return standing_in(oracle.reply(turn), fault)

    def _decide(self, turn: Turn, oracle: Oracle, advice: Advice) -> dict[str, str]:
        """Once the model has differed, the later fields are advised afresh: others may apply now."""
        settled: dict[str, str] = {}
        for field in turn.question.fields:
            if (advised := advice.fields.get(field.name)) is None:
                continue
            settled[field.name] = self.choose(turn, field, advised) if field.name in advice.open else advised
            if settled[field.name] != advised:
                advice = oracle.advise(replace(turn, given={**turn.given, **settled}))
        return settled

    def write(self, turn: Turn, spark: Spark) -> tuple[str, int]:
        """Prose that has passed the guards, and how much of it was written for the model."""
        template = self.template(turn, spark.prompt or turn.question.key)
        blanks = values(turn, spark.ideas)
        opening, then = (" ".join(fill(text, blanks).split()) for text in (template.opening, template.then))
        # Only llama.cpp can be handed words. They would leave a steer no room, and some must not come up.
        struck = any(len(opening) > 30 and opening[:-1] in text for text in turn.struck)
        if turn.steer or struck or topic_in(f"{opening} {then}", turn.agreement.avoided) or not self.client.llama:
            opening = then = ""
        parts = [fill((opening and template.brief) or template.body, blanks)]
        if not self.client.llama and "sentence" not in parts[0]:  # Only llama.cpp is stopped at a sentence's end.
            parts.append(self.prompter.text("length"))
        if turn.steer:
            parts.append(self.prompter.text("steer", {"steer": gist(turn.steer, 80)}))
        template = replace(template, opening=opening, then=then)
        context = replace(self.guarding(turn), names=spark.names)
        return self._twice(parts, lambda parts, again: self._prose(turn, parts, template, context, again))

    def template(self, turn: Turn, name: str) -> Template:
        """A story in another language is handed no English to go on from, and may need `die` or `will`."""
        found = self.prompter.templates.find(name)
        if not language.sample(turn):
            return found
        opening = language.unless_english(found.opening)
        avoid = tuple(filter(language.unless_english, found.avoid))
        return replace(found, opening=opening, then=opening and language.unless_english(found.then), avoid=avoid)

    def guarding(self, turn: Turn) -> guards.Context:
        told = [line for line in turn.story.lines() if line.kind == "prose"][-_RECENT_PROSE:]
        return guards.Context(
            turn.view.cast(),
            turn.question.seat,
            turn.human,
            turn.question.facts,
            earlier=[*turn.struck, *(line.text for line in told)],
            avoided=turn.agreement.avoided,
            done=" ".join(line.text for line in told[-_ECHOED:] if line.seat == turn.human),
            foreign=bool(language.sample(turn)),
        )

    def hints(self, turn: Turn) -> list[str]:
        """Ideas for the human. A guided model has none but the oracle's."""
        return []

    def _twice(self, parts: list[str], attempt: Callable[[list[str], int], T]) -> T:
        """A rejected reply is asked for once more, with the reason and without its text."""
        try:
            return attempt(parts, 0)
        except Rejected as fault:
            self.watcher.draft("")
            if fault.fault in guards.FINAL:
                raise
            return attempt([*parts, self.prompter.text(f"fault_{fault.fault}", {"subject": fault.subject})], 1)

    def _prose(
        self, turn: Turn, parts: list[str], template: Template, context: guards.Context, again: int
    ) -> tuple[str, int]:
        """`template` has its opening filled in, and has none unless the model is on llama.cpp."""
        llama, speaker = self.client.llama, context.speaker.name if context.speaker else ""
        start = template.opening
        context = replace(context, opening=start)

        def so_far(written: str) -> str:
            return tidy(start + written.removeprefix(start), speaker)

        def enough(written: str) -> bool:
            text = so_far(written)
            kept, stopped = guards.cut(text, context)
            self.watcher.draft(kept)
            # Other servers are left to finish: what they have sent so far may turn out to be thinking.
            return llama and (stopped is not None or llama_cpp.end_of(text, start, template.sentences) is not None)

        options: dict[str, object] = {"temperature": 0.7}
        if llama:
            seed = turn.luck.below(2**31, f"seed {turn.retries} {again}")
            options |= llama_cpp.sampling(template.avoid, template.then, seed)
        result = self._complete(turn, parts, options, enough, start)
        text = so_far(result.text)
        if llama and (end := llama_cpp.end_of(text, start, template.sentences)):
            text = text[:end]
        elif result.finish == "length" or len(text) > MAX_PROSE:
            if text and len(whole := whole_sentences(text[: MAX_PROSE - 2])) <= len(start):
                raise Rejected("form")
            text = text and whole
        text = guards.vet(text, context)
        return text, len(start) + len(template.then) * (template.then in text)

    def choose(self, turn: Turn, field: Field, advised: str) -> str:
        name = next((one.name for one in turn.view.cast() if one.seat == turn.question.seat), "")
        blanks = values(turn, {"ask": field.ask, "name": name}) | {"options": choices.described(field)}
        template, schema = self.prompter.templates.find(f"choose_{turn.question.key}", "choose"), choices.schema(field)
        options = {
            "temperature": 0 if turn.question.seat == TABLE else 0.7,
            "response_format": choices.response_format(schema),
        }

        def attempt(parts: list[str], again: int) -> str:
            result = self._complete(
                turn, parts, options, lambda text: self.client.llama and text.rstrip().endswith("}")
            )
            return choices.parse(result, schema)

        return self._twice(
            [fill(template.body, blanks), self.prompter.text("json", {"advice": choices.written(field, advised)})],
            attempt,
        )

    def must_compact(self, turn: Turn, full: float = _FULL) -> int:
        """How many lines a new summary should cover, or 0 while the story is within that share of its budget."""
        remembered = self.prompter.recall(turn, self.room)
        return remembered.cut if remembered.fullness > full and remembered.cut > turn.story.summary().covers else 0

    def compact(self, turn: Turn, full: float = _FULL) -> None:
        """Summarise older story, just before it outgrows its budget."""
        if not (cut := self.must_compact(turn, full)):
            return
        if self.prompter.shifts(turn):
            self._shifter.compact(turn, self.room, cut, self._cancelled)
            return
        self.watcher.status("summing up the story so far")
        # Every seat reads the summary, so it is made from the public story alone, and is kept out of sight.
        public = replace(turn, story=memory.Public(turn.story))
        template = self.template(public, "summarise")
        if not self.client.llama:
            template = replace(template, opening="", then="")
        elif begun := self._summing.take_up(public.story):
            left = max(1, template.sentences - len(sentence_ends(begun)))
            template = replace(template, opening=begun, sentences=left)
        context = guards.Context(
            [figure for figure in turn.view.cast() if figure.alive],
            avoided=turn.agreement.avoided,
            foreign=bool(language.sample(turn)),
        )
        author: Author = "model"
        scribe = copy(self)
        scribe.watcher = self._summing
        try:
            text = scribe._prose(public, [template.body], template, context, 0)[0]
        except Rejected:
            text, author = memory.digest(turn.story, cut), "stand_in"
        self._summing.forget()
        turn.keep_summary(Summary(cut, gist(text, memory.SUMMARY_TOKENS)), author)

    def read_ahead(self, turn: Turn) -> None:
        """Have llama.cpp read the story into its cache now, so that the next reply starts sooner."""
        messages = self.prompter.messages(turn, self.room, "")
        self.client.complete(Request(messages, 1, llama_cpp.READ_ONLY, cancelled=self._cancelled))

    def aside(self, turn: Turn, question: str, rules: str) -> str:
        """An answer outside the story."""
        parts = [self.prompter.text("ooc", {"question": gist(question, 120), "rules": gist(rules, 220)})]
        try:
            result = self._complete(
                turn, parts, {"temperature": 0.3}, lambda text: self.client.llama and len(sentences(text)) > 3
            )
        except Rejected:
            return ""
        text = tidy(result.text, "")
        return text if result.finish in ("stop", "done") else whole_sentences(text)

    def language_name(self, turn: Turn) -> str:
        """Shown a line to take the language from, a small model copies the line or stays in English."""
        if not (self.client.llama and (sample := language_sample(turn))):
            return ""
        if sample not in self._languages:
            question = self.prompter.text("language_ask", {"sample": sample})
            said = self._send(turn, question, {"temperature": 0, "grammar": llama_cpp.NAME}, lambda text: False).text
            self._languages[sample] = said.strip() if said.strip().isalpha() else ""
        return self._languages[sample]

    def _complete(
        self,
        turn: Turn,
        parts: list[str],
        options: Mapping[str, object],
        enough: Callable[[str], bool],
        start: str = "",
    ) -> Completion:
        return self._send(turn, self.prompter.question(turn, parts, self.language_name(turn)), options, enough, start)

    def _send(
        self, turn: Turn, question: str, options: Mapping[str, object], enough: Callable[[str], bool], start: str = ""
    ) -> Completion:
        options = {**options, **llama_cpp.ALWAYS} if self.client.llama else options
        self._shifter.wait()
        while True:
            messages = self.prompter.messages(turn, self.room, question)
            if start:  # llama.cpp goes on from a reply that has been begun.
                messages.append({"role": "assistant", "content": start})
            request = Request(messages, self.reply_tokens, options, enough, self._cancelled, "" if start else question)
            try:
                return delivered(self.client.complete(request))
            except Overflow as overflow:
                stated = overflow.context or self.context
                smaller = stated if stated < self.context else self.context * 3 // 4
                self._context = smaller if smaller >= LEAST_CONTEXT else None
                if smaller < LEAST_CONTEXT:
                    raise ModelFailure(
                        "The model's context is too small for the story. It needs 4,096 tokens."
                    ) from None
                self.watcher.notice("The prompt overflowed the model's context. Less of the story will be sent.")
