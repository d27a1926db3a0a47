"""The model as an author: it makes up the story's fields and prose, and the oracle only keeps the books."""

import re
from collections.abc import Mapping
from dataclasses import replace

from solo_ocean.english.sentences import gist
from solo_ocean.english.stems import phrases_in, stems
from solo_ocean.english.tidy import as_name, tidy, unfenced, whole_sentences
from solo_ocean.kernel.questions import TABLE, Answer
from solo_ocean.llm import llama_cpp
from solo_ocean.llm.completion import Request
from solo_ocean.players import forms
from solo_ocean.players.foreign_forms import without_english
from solo_ocean.players.forms import Row
from solo_ocean.players.guards import Rejected
from solo_ocean.players.model import C, ModelPlayer, delivered, standing_in
from solo_ocean.players.sheet import NAME_WORDS, NONE, Sheet
from solo_ocean.players.turns import Advice, Brief, Oracle, Reply, Turn

_LEAST_LETTERS = 28  # In a first sentence. Left to itself, a small model answers with a bare name.
_NAME_TOKENS = 60


class InventingPlayer(ModelPlayer[C]):
    """A question with no brief, or whose prompt the user has replaced, is answered in the guided way."""

    def reply(self, turn: Turn) -> Reply:
        oracle = turn.oracle or self.oracle
        advice = oracle.advise(turn)
        brief = oracle.brief(turn, advice) if oracle.brief and not advice.move else None
        if not brief or self._replaced(turn, oracle, advice):
            return super().reply(turn)
        sheet = self._sheet(turn, brief)
        if not any(map(sheet.may_want, sheet.form.rows)):
            return oracle.reply(turn)
        try:
            self._fill(sheet)
        except Rejected as fault:
            return standing_in(oracle.reply(replace(turn, given=sheet.decided)), fault)
        if move := sheet.fields.get("move"):
            return Reply(Answer(move=move), "model", self.client.endpoint.name)
        answer = Answer(sheet.prose, Advice({**sheet.fields, **brief.joins(sheet.values)}).fitted(turn).fields)
        return Reply(answer, "model", self.client.endpoint.name, sheet.supplied)

    def hints(self, turn: Turn) -> list[str]:
        oracle = turn.oracle or self.oracle
        asking = replace(turn, question=replace(turn.question, key="hint", prose=True, fields=()), given={})
        if not (turn.question.prose and oracle.brief and (brief := oracle.brief(asking, Advice()))):
            return []
        sheet = self._sheet(asking, brief)
        if not any(map(sheet.may_want, sheet.form.rows)):
            return []
        try:
            self._fill(sheet)
        except Rejected:
            return []
        return [idea for row in sheet.form.rows if (idea := sheet.values.get(row.name))]

    def read_ahead(self, turn: Turn) -> None:
        """Also the prompt that reads lines, as far as the end of any that is being typed."""
        super().read_ahead(turn)
        if not self.prompter.reads_apart(turn):
            return
        oracle, begun = turn.oracle or self.oracle, self.prompter.apart[1]
        brief = oracle.brief(turn, oracle.advise(turn)) if oracle.brief and turn.question.seat == TABLE else None
        if brief and self._is_apart(turn, brief):
            sheet = self._sheet(turn, brief)
            row = sheet.form.rows[0]
            begun += f"\n{row.label}: " + sheet.fill("".join(row.lead.partition("{heard}")[:2]))
        elif turn.question.seat != turn.human:
            return
        self.client.complete(self._request_apart(begun, 1, {}))

    def _is_apart(self, turn: Turn, brief: Brief) -> bool:
        ours = f"invent_{brief.prompt}" not in self.prompter.templates.own
        return brief.apart and ours and self.prompter.reads_apart(turn)

    def _request_apart(self, begun: str, most: int, options: Mapping[str, object]) -> Request:
        messages = llama_cpp.begun(self.prompter.apart[0], begun)
        return Request(messages, most, {**options, **llama_cpp.ALWAYS}, cancelled=self._cancelled, apart=True)

    def _replaced(self, turn: Turn, oracle: Oracle, advice: Advice) -> bool:
        own, question = self.prompter.templates.own, turn.question
        if not own:
            return False
        if question.prose:
            return (oracle.spark(turn, advice.fields).prompt or question.key) in own
        return bool(advice.open) and not own.isdisjoint((f"choose_{question.key}", "choose", "json"))

    def _sheet(self, turn: Turn, brief: Brief) -> Sheet:
        template, context = self.template(turn, f"invent_{brief.prompt}"), self.guarding(turn)
        form = forms.parse(template.body)
        if context.foreign:
            form = without_english(
                form,
                brief.menus,
                lambda row: self.prompter.text("language_lead", {"lead": row.lead, "label": row.label}),
            )
        return Sheet(turn, brief, template, form, context)

    def _fill(self, sheet: Sheet) -> None:
        turn = sheet.turn
        self.compact(turn)
        parts = [sheet.asked(self.client.llama)]
        if turn.steer:
            parts.insert(0, self.prompter.text("steer", {"steer": gist(turn.steer, 80)}))
        if self.client.llama:
            self._row_by_row(sheet, parts)
        else:
            parts += [self.prompter.text("length")] if "length" in self.prompter.templates.own else []
            self._twice(parts, lambda parts, again: self._at_once(sheet, parts, bool(again)))

    def _at_once(self, sheet: Sheet, parts: list[str], last_try: bool) -> None:
        sheet.clear()
        rows = [row for row in sheet.form.rows if sheet.may_want(row)]
        first = next((row.name for row in rows if row.name in sheet.form.prose), rows[0].name)

        def read(text: str) -> dict[str, str]:
            """Prose with no label is the first row that is shown."""
            said = forms.filled(text, sheet.form.rows)
            said.setdefault(first, said.get("", ""))
            return {row.name: sheet.bare(row, said[row.name]) for row in rows if row.name in said}

        def show(text: str) -> bool:
            if " " in (text := unfenced(text)):  # Until then it may be half a label.
                self.watcher.draft(sheet.draft(read(text)))
            return False

        result = self._complete(sheet.turn, parts, {"temperature": 0.8 if sheet.turn.question.prose else 0}, show)
        if not (text := unfenced(result.text)):
            raise Rejected("empty")
        said = read(whole_sentences(text) if result.finish == "length" else text)
        plain = list(forms.filled(text, sheet.form.rows)) == [""]  # A model that ignores forms still tells the story.
        for row in rows:
            if sheet.wants(row):
                try:
                    sheet.take(row, said.get(row.name, ""))
                except Rejected:
                    if not ((last_try or plain) and sheet.skip(row)):
                        raise

    def _row_by_row(self, sheet: Sheet, parts: list[str]) -> None:
        """A small model fails one long form and manages short steps. llama.cpp reads each only once."""
        begun = "\n"  # Chat templates end their thinking block with one, and leave it off a reply that is begun.
        if self._is_apart(sheet.turn, sheet.brief):
            begun = self.prompter.apart[1] + begun
        for row in sheet.form.rows:
            if not sheet.wants(row):
                continue
            if row.subtle:
                sheet.fields[row.name] = sheet.brief.guesses.get(row.name, "")
                continue
            try:
                begun += self._twice(parts, lambda parts, again: self._row(sheet, row, parts, begun, again))  # noqa: B023 (it is called at once)
            except Rejected:
                if not sheet.skip(row):
                    raise

    def _row(self, sheet: Sheet, row: Row, parts: list[str], begun: str, again: int) -> str:
        turn = sheet.turn
        drawn = turn.luck.card(
            row.opening.split(" / "), f"opening {row.name}", turn.question.nth + turn.retries + again
        )
        opening = "" if turn.steer else sheet.fill(drawn)
        label, named = row.label, self.language_name(turn)
        if named and not (sheet.menu(row) or row.name in sheet.brief.quoted):
            label = self.prompter.text("language_label", {"label": label, "language": named})
        head = " ".join(filter(None, (f"{label}:", sheet.fill(row.lead), opening)))
        seed, creative = turn.luck.below(2**31, f"seed {turn.retries} {again} {row.name}"), turn.question.prose
        shown, options = row.name in sheet.form.prose, dict[str, object](seed=seed, stop=["\n"], temperature=0)
        if menu := sheet.menu(row):
            options |= {"grammar": llama_cpp.one_of(list(menu), 2 if sheet.several(row) else 1)}
            options |= {"temperature": 0.8 * creative}
        elif sheet.sought(row) and not again:
            # Held to the prose's own words, a model that wanted others stops half way through a name.
            options |= llama_cpp.sampling((), "", seed, 2, clause=True) | {"dry_multiplier": 0}
        elif row.name in sheet.brief.quoted:
            options |= {"grammar": llama_cpp.one_of([NONE, *phrases_in(sheet.source)])}
        else:
            sentence = shown or (row.lead and not row.clause)
            least = _LEAST_LETTERS if sentence and not opening.endswith('"') else 2
            options |= llama_cpp.sampling(sheet.avoid, "", seed, least, row.clause)
            options |= {"grammar": llama_cpp.FEW_WORDS} if row.few else {}
            options |= {"temperature": 0.6 + 0.3 * again}
            if sheet.brief.faithful and not again:
                options |= {"temperature": 0, "dry_multiplier": 0, "logit_bias": []}

        def so_far(written: str) -> tuple[str, int | None]:
            text = tidy(opening + written.removeprefix(begun + head).removeprefix(begun.lstrip() + head), "")
            text = re.sub(r'^" ', '"', text)
            return text, None if menu else llama_cpp.end_of(text, opening, row.sentences)

        def enough(written: str) -> bool:
            text, end = so_far(written)
            if shown:
                self.watcher.draft(sheet.draft({row.name: text}))
            return end is not None

        if self._is_apart(turn, sheet.brief):
            result = delivered(self.client.complete(self._request_apart(begun + head, _NAME_TOKENS, options)))
        else:
            question = self.prompter.question(turn, parts, named, bool(sheet.short), sheet.brief.recalls)
            result = self._send(turn, question, options, enough, begun + head)
        text, end = so_far(result.text)
        text = text[:end] if end else whole_sentences(text) if result.finish == "length" else text
        text = as_name(text, NAME_WORDS + len(opening.split())) if row.few else text
        if sheet.brief.faithful and 2 * len(stems(text) & stems(turn.heard)) <= len(stems(text)):
            raise Rejected("field", row.label)  # It has strayed, or has copied an example.
        sheet.take(row, text, opening)
        return " ".join(filter(None, (f"{label}:", sheet.fill(row.lead), text))) + "\n"
