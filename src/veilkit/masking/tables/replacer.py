"""Make the replacements for one column: of its kind, within its width, and distinct where they must be."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import repeat
from operator import itemgetter
from typing import Any

from veilkit.core.errors import OutputError
from veilkit.core.finding import Finding
from veilkit.core.splices import spliced
from veilkit.detect.columns.vocabulary import ends_in
from veilkit.detect.copies.memory import Origin
from veilkit.entities import entity
from veilkit.formats.relations import Ignored
from veilkit.formats.table import UNMET_CHECK, Cells, Kind
from veilkit.maskers import Context, Masker
from veilkit.maskers.encrypt import Encrypt
from veilkit.maskers.keep import Keep
from veilkit.maskers.pseudonym import Pseudonym
from veilkit.maskers.tag import Tag, tag
from veilkit.masking.tables.column_limits import TEXT_KINDS, as_text, fits
from veilkit.masking.tables.constraints import Checks, differences_to_remove, normal_spellings, padded_like
from veilkit.masking.tables.copied_cells import origin_of
from veilkit.masking.tables.locating import Located
from veilkit.masking.tables.plan import ColumnPlan
from veilkit.masking.tables.state import Claim, State, Written

MAX_REMEMBERED = 1_000_000
"""How many replacements one pass remembers, at about 100 bytes each, to see collisions by."""

_ATTEMPTS = 30
# Padding stays where it was, and so does the ".0" that a spreadsheet or pandas gave a phone number,
# and the marks that make a spreadsheet keep a number as text: '123, `123 and ="123".
_TEXT_MARK = r"""['`](?=[A-Z+]{0,2}\d)|="(?=[^"]+"\s*$)"""
_PADDED = re.compile(
    rf"""(\s*(?:{_TEXT_MARK})?)((?:\d{{7,}}(?=\.0$)|(?<==")[^"]+(?="\s*$)|.*\S)?)(.*)""", re.DOTALL
)
_MAY_BE_PADDED = ("\0'", "\0`", '\0="', ".0\0")
_MAY_BE_FORMULA = re.compile(r"\0[\s=+@-]")


class Replacer:
    def __init__(self, plan: ColumnPlan, state: State) -> None:
        self._plan, self._state, self._column = plan, state, plan.column
        self._width, self._is_key, self._is_unique, self._has_foreign_key, self._ignores, _ = plan.limits
        self._written = state.written[plan.column]
        self._written.limits = plan.limits

    def _masker(self, origin: Origin) -> Masker:
        policy = self._state.policy
        rule = policy.columns.named(origin.rule) if origin.rule else self._plan.rule
        return (rule and rule.masker) or policy.cell_masker(origin.type)

    def replace(self, cells: Cells, located: Located, persons: Sequence[str] | None) -> list[Any]:
        """All the cells, with what was located replaced. `persons` says whose each cell is."""
        self._written.has_repeats |= located.has_repeats
        by_value: dict[str, Any] = {}
        by_cell: dict[int, Any] = {}
        for origin, values in self._by_origin(located):
            if persons:
                wanted = set(values)
                places = [at for at, cell in enumerate(cells) if cell in wanted]
                news = self._whole([cells[at] for at in places], origin, [persons[at] for at in places])
                by_cell.update(zip(places, news, strict=True))
            else:
                by_value.update(zip(values, self._whole(values, origin), strict=True))
        if located.inside or located.by_cell:
            texts = [*located.inside, *(cells[at] for at in located.by_cell)]
            news = self._spliced(texts, [*located.inside.values(), *located.by_cell.values()])
            by_value.update(zip(located.inside, news, strict=False))
            by_cell.update(zip(located.by_cell, news[len(located.inside) :], strict=True))
        edited = list(map(by_value.get, cells, cells))
        for at, new in by_cell.items():
            edited[at] = new
        return edited

    def scrambled(self, cells: Cells) -> list[Any]:
        """Keyed bytes in place of a binary key, as many as it had."""
        from hashlib import shake_256

        key = self._state.policy.keys.derive("binary key")
        self._written.forms.add(("", 2, False))
        return [cell and shake_256(key + cell).digest(len(cell)) for cell in cells]

    def _by_origin(self, located: Located) -> Iterator[tuple[Origin, list[str]]]:
        """The cells that are each wholly one value, grouped by how they are to be replaced."""
        plan, look = self._plan, self._state.look
        for type_, values in located.whole.items():
            origin = origin_of(plan, type_, self._state.policy)
            if not (plan.copy_of and look and look.searched):
                yield origin, values
                continue
            # In a unique source, a few values got their second or third pseudonym, as the first was taken.
            groups: dict[Origin, list[str]] = {}
            for value, own in zip(values, look.searched.origins_of(values), strict=True):
                groups.setdefault(own if own and own.attempt and own.type == type_ else origin, []).append(
                    value
                )
            yield from groups.items()
        yield from located.copies.items()

    def _context(self, origin: Origin, count: int) -> Context:
        column, type_ = self._column, origin.type
        is_full = self._is_key and self._state.written.owners_kept + count > MAX_REMEMBERED
        # Rows are grouped and joined by a column such as `session_id`, even where no schema says so.
        may_be_key = self._is_key or column.provisional or ends_in(column.name, "keys")
        distinct = entity(type_).pseudonyms_may_collide and (
            self._has_foreign_key or is_full or (entity(type_).is_secret and may_be_key)
        )
        is_text = column.kind in TEXT_KINDS
        # A copy in a column of text follows its source, even if that is a column of numbers.
        kind = origin.kind if is_text and origin.is_column else column.kind
        width = min(filter(None, (self._width, origin.width if kind == origin.kind else None)), default=None)
        maximum = min(filter(None, (column.maximum, origin.maximum)), default=None)
        numbers = self._state.splicer.numbers
        return Context(type_, numbers, kind, width, maximum, distinct or origin.distinct, origin.attempt)

    def _whole(self, values: list[str], origin: Origin, persons: Sequence[str] | None = None) -> list[Any]:
        """The replacements for distinct values that are each wholly of one type."""
        masker, column, context = self._masker(origin), self._column, self._context(origin, len(values))
        number = next((at for at, one in enumerate(self._state.policy.named_maskers) if one is masker), -1)
        self._written.forms.add((origin.type, number, context.distinct))

        ignores = self._ignores | Ignored.CASE if origin.ignores_case else self._ignores
        removed = ignores and differences_to_remove(ignores, origin.type, masker, self._has_foreign_key)
        removes_case, removes_padding = Ignored.CASE in removed, Ignored.PADDING in removed
        written, values = values, normal_spellings(values, removed, ignores) if ignores else values
        self._written.is_adjusted |= removes_case and values != written

        contexts = (
            [context._replace(person=person) for person in persons] if persons else [context] * len(values)
        )
        if self._state.keeps_lengths:
            contexts = [each._replace(width=len(value)) for each, value in zip(contexts, values, strict=True)]
        joined = "\0".join(["", *values, ""])
        is_padded = list(map(str.strip, values)) != values or any(map(joined.__contains__, _MAY_BE_PADDED))
        call = padded(masker) if is_padded else masker
        news: list[Any]
        if isinstance(call, Pseudonym) and not self._state.keeps_lengths:
            news = call.column(values, context)
        else:
            news = list(map(call, values, contexts))
        if (
            column.kind not in TEXT_KINDS
            or self._state.keeps_lengths
            or max(map(len, news)) > (self._width or 1 << 62)
        ):
            news = list(map(self._fit, news, values, contexts, repeat(masker)))

        checks = Checks(
            (*self._plan.limits.checks, *origin.checks), column, context.width, self._state.policy.keys
        )
        attempts: dict[str, int] = {}

        def allowed(at: int, new: str | None, own: Context) -> str | None:
            if checks.allow(written[at], new):
                return new
            if new is not None and isinstance(masker, Pseudonym):
                old = written[at].rstrip(" ") if removes_padding else written[at]
                other = checks.other_pseudonym(old, values[at], call, masker.is_reversible(origin.type), own)
                if found := other or checks.refitted(old, new, own.attempt):
                    return found
            raise self._unmet(checks, written[at], new)

        def again(at: int, attempt: int) -> str | None:
            attempts[written[at]], other = attempt, contexts[at]._replace(attempt=attempt)
            return allowed(at, self._fit(call(values[at], other), values[at], other, masker), other)

        if checks and (met := list(map(allowed, range(len(news)), news, contexts))) != news:
            news, self._written.is_adjusted = met, True
            origin = origin._replace(checks=origin.checks or self._plan.limits.checks)
        news = self._finish(values, news, again)
        if removes_padding and values is not written and " \0" in "\0".join([*written, ""]):
            news = list(map(padded_like, news, written, repeat(self._width)))
        if self._plan.type and (look := self._state.look) and not isinstance(masker, Keep):
            origin = origin._replace(distinct=context.distinct, ignores_case=removes_case)
            if self._plan.copy_of:  # its own few extra values must not make yet another column a copy
                origin = origin._replace(is_column=False)
            # Files that were joined repeat their header among the cells.
            look.remember(list(filter(column.name.__ne__, written)), origin)
            for value, attempt in attempts.items():
                look.remember([value], origin._replace(attempt=attempt))
        return news

    def _spliced(self, texts: Sequence[str], findings: Sequence[list[Finding]]) -> list[Any]:
        """The replacements for distinct texts that have values inside them."""
        self._written.forms.add(("", 0, False))

        checks = Checks(self._plan.limits.checks, self._column, self._width, self._state.policy.keys)

        def allowed(at: int, new: str, attempt: int = 0) -> str:
            if checks.allow(old := texts[at], new):
                return new
            # A token or a partial mask is wanted as it is, while a mere tag may give way.
            is_tagged = all(isinstance(self._state.policy.masker(found.type), Tag) for found in findings[at])
            self._written.is_adjusted = True
            if is_tagged and (refitted := checks.refitted(old, new, attempt)):
                return refitted
            raise self._unmet(checks, old, new)

        def again(at: int, attempt: int) -> str:
            # Tags would make two texts one that differ only in their values.
            def pseudonym(value: str, type_: str) -> str:
                width = len(value) if self._width else None
                return self._state.policy.pseudonym(value, Context(type_, width=width, attempt=attempt - 1))

            new = self._fit_text(_splice(texts[at], findings[at], pseudonym), texts[at], findings[at])
            return allowed(at, new, attempt)

        news = list(map(self._state.splicer.splice, texts, findings))
        if self._width or self._state.keeps_lengths or self._column.kind not in TEXT_KINDS:
            news = list(map(self._fit_text, news, texts, findings))
        if checks:
            news = list(map(allowed, range(len(news)), news))
        return self._finish(texts, news, again)

    def emptied(self, cells: Sequence[Any]) -> list[Any]:
        column = self._column
        empty: Any = None
        if column.kind is Kind.BINARY and not (self._is_unique and column.nullable):
            empty = b""
        elif not column.nullable:
            if column.kind not in TEXT_KINDS or self._is_key:
                raise self.error("is NOT NULL and cannot be emptied; give it a masker in the policy")
            empty = ""
        self._written.forms.add(("", 1, False))
        self._written.may_collide |= empty is not None or not self._is_key
        return [None if cell is None else empty for cell in cells]

    def error(self, cause: str) -> OutputError:
        return OutputError(f"column {self._state.tally.label(self._column)} {cause}")

    def _unmet(self, checks: Checks, old: str, new: str | None) -> OutputError:
        return self.error(UNMET_CHECK.format(checks.unmet(old, new), self._column.table))

    def _fit(self, new: str, old: str, context: Context, masker: Masker) -> str | None:
        column = self._column
        if new == old or fits(new, old, column, context.width):
            return new
        is_default = masker is self._state.policy.pseudonym
        if is_default:
            same_layout = masker(old, context._replace(type="RECORD_ID"))
            if same_layout != old and fits(same_layout, old, column, context.width):
                return same_layout
            if column.kind is Kind.INTEGER and old.startswith("0") and same_layout.isdecimal():
                return str(int(same_layout))  # the database drops the zeros of a PIN such as 0042 as well
        # A replacement that carries nothing may give way to a blank; a token or a partial mask may not.
        if is_default or new in ("", tag(old, context)):
            if column.kind in TEXT_KINDS:
                return "*" * min(len(old), context.width or len(old))
            if column.nullable and not self._is_key:
                return None
        limit = f"its width of {context.width}" if column.kind in TEXT_KINDS else f"its type ({column.kind})"
        raise self.error(
            f"cannot hold its replacements because of {limit}; choose another masker in the policy"
        )

    def _fit_text(self, new: str, old: str, findings: list[Finding]) -> str:
        if fits(new, old, self._column, len(old) if self._state.keeps_lengths else self._width):
            return new
        if self._column.kind not in TEXT_KINDS:
            pseudonym = self._state.policy.pseudonym
            in_same_layout = _splice(old, findings, lambda value, _: pseudonym(value, Context("RECORD_ID")))
            of_same_type = _splice(old, findings, lambda value, type_: pseudonym(value, Context(type_)))
            for other in (in_same_layout, of_same_type):
                if fits(other, old, self._column, self._width):
                    return other
            raise self.error(f"cannot hold its replacements because of its type ({self._column.kind})")
        if any(isinstance(self._state.policy.masker(found.type), Encrypt) for found in findings):
            raise self.error(f"is too narrow ({self._width}) for tokens; choose another masker in the policy")
        return _splice(old, findings, lambda value, _: "*" * len(value))

    def _finish(
        self, olds: Sequence[str], news: list[Any], again: Callable[[int, int], str | None]
    ) -> list[Any]:
        if (self._is_key or self._column.provisional) and self._written.owners is not None:
            if (claims := self._state.claims) is None:
                self._keep_distinct(self._written.owners, olds, news, again)
            else:
                claims.setdefault(self._column, []).append(Claim(olds, news, self._written.has_repeats))
        if self._column.kind in (Kind.UNTYPED, Kind.NAMES) and _MAY_BE_FORMULA.search("\0".join(["", *news])):
            news = list(map(as_text, news, olds))
        self._written.longest = max(self._written.longest, max(map(len, filter(None, news)), default=0))
        return news

    def can_grant(self, claims: Sequence[Claim], by_worker: Written, all_claimed: int) -> bool:
        """Whether this process would have made the same replacements as a worker did."""
        written = self._written
        is_near_full = self._state.written.owners_kept + all_claimed > MAX_REMEMBERED
        may_collide = any(entity(type_).pseudonyms_may_collide for type_, _, _ in by_worker.forms)
        if self._column.kind is Kind.NAMES or (self._is_key and is_near_full and may_collide):
            return False
        if written.owners is None or (not self._is_key and (written.has_repeats or claims[0].has_repeats)):
            return True
        pairs = [
            pair for olds, news, _ in claims for pair in zip(news, olds, strict=True) if pair[0] is not None
        ]
        news, olds = (list(map(self._identity, map(itemgetter(side), pairs))) for side in (0, 1))
        own = dict(zip(news, olds, strict=True))
        return list(map(written.owners.get, news, map(own.get, news))) == olds

    def grant(self, claims: Sequence[Claim]) -> None:
        for olds, news, _ in claims:
            if self._written.owners is not None:
                self._keep_distinct(self._written.owners, olds, news, lambda *_: None)

    @property
    def _identity(self) -> Callable[[str], int]:
        return _caseless_hash if Ignored.CASE in self._ignores else hash

    def _keep_distinct(
        self,
        owners: dict[int, int],
        olds: Sequence[str],
        news: list[Any],
        again: Callable[[int, int], str | None],
    ) -> None:
        """Only hashes are kept: of each replacement, and of the value that it stands for."""
        written, before = self._written, len(owners)
        # A column with repeats will not turn out to be unique, so its pseudonyms may collide.
        avoids_collisions = self._is_key or not written.has_repeats
        identity = self._identity
        for at, old in enumerate(map(identity, olds)):
            if news[at] is None or owners.setdefault(identity(news[at]), old) == old:
                continue
            others = map(again, repeat(at), range(1, _ATTEMPTS)) if avoids_collisions else ()
            free = next((new for new in others if new and owners.setdefault(identity(new), old) == old), None)
            if free is not None:
                news[at], written.retried = free, True
            elif self._is_key:
                raise self.error(
                    "is a key, and its masker gives different values the same replacement; "
                    "use pseudonym, hash or encrypt for it"
                )
            else:
                written.may_collide, written.owners = True, None
                self._state.written.owners_kept -= before
                return
        self._state.written.owners_kept += len(owners) - before
        if self._state.written.owners_kept > MAX_REMEMBERED:
            # The other pseudonyms are one to one by construction, or too long to collide.
            loose = (
                not type_ or entity(type_).pseudonyms_may_collide
                for type_, _, distinct in written.forms
                if not distinct
            )
            written.may_collide |= not self._is_key and any(loose)
            self._state.written.owners_kept -= len(owners) * (not self._is_key)
            written.owners = None


def padded(masker: Masker) -> Masker:
    """The masker, for values with padding."""

    def call(value: str, context: Context) -> str:
        before, core, after = _PADDED.findall(value)[0]
        if context.width:
            context = context._replace(width=max(context.width - len(before + after), len(core)))
        return f"{before}{masker(core, context)}{after}"

    return call


def _caseless_hash(text: str) -> int:
    return hash(text.lower())


def _splice(text: str, findings: list[Finding], replace: Callable[[str, str], str]) -> str:
    return spliced(text, ((f.start, f.end, replace(text[f.start : f.end], f.type)) for f in findings))
