"""Search on SQLite, by FTS5."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from disco_bus.server.entities.message import Message
from disco_bus.server.store.engine import Engine, Insert, Match, Row, Statement
from disco_bus.server.store.words import Phrase, heading, words_of

# FTS5 answers `start*` by merging every entry of every such word first, however few are wanted. So this hops from one
# word of the index to the next, and asks for them by name. Only past 32 words does it leave the work to the star.
_ANY_ENDING = """(
    WITH RECURSIVE hops (word) AS (
        SELECT {start}
        UNION ALL
        SELECT (SELECT term FROM search_words WHERE term >= word || char(1) LIMIT 1)
        FROM hops WHERE instr(word, {start}) = 1 LIMIT 33
    )
    SELECT CASE WHEN count(*) > 32 THEN {head} || {start} || '"*'
        ELSE '(' || group_concat({head} || word || '"', ' OR ') || ')' END
    FROM hops WHERE instr(word, {start}) = 1
)"""


class SqliteSearch(Engine):
    """Search by FTS5, for a database on disk or in memory."""

    def index(self, parties: Sequence[Row], words: Mapping[int, str]) -> Insert:
        # The parties are words too, so that a common word in a quiet agent's mail is one walk of the index.
        documents = [f"{words[number]} {_party('f', sender)} {_party('t', to)}" for number, sender, to in parties]
        return Insert("search", {"rowid": [row[0] for row in parties], "words": documents})

    def unindex(self, messages: Sequence[Message], bodies: Sequence[str]) -> Statement:
        # The index keeps no text, so it must be told the words again.
        words = {
            m.id: words_of(heading(m.tracking_id, m.subject), body) for m, body in zip(messages, bodies, strict=True)
        }
        indexed = self.index([(m.id, m.sender, m.recipient) for m in messages], words)
        return Insert("search", {"search": ["delete"] * len(messages), **indexed.columns})

    def index_recipient(self, message: Message) -> list[Statement]:
        # An index that keeps no content takes more words under the same rowid. The old party stays, as a false hint.
        return [Insert("search", {"rowid": [message.id], "words": [_party("t", message.recipient)]})]

    def match(self, phrases: list[Phrase], sender: str | None, recipient: str | None, parties: list[str]) -> Match:
        terms = [f'"{phrase.words}"' for phrase in phrases if not phrase.runs_on]
        terms += [_party(role, name) for role, name in (("f", sender), ("t", recipient)) if name]
        terms += [f"({_party('f', name)} OR {_party('t', name)})" for name in parties]
        if not terms and not phrases:
            return Match("messages m", "m.id", [], {})
        source = "search CROSS JOIN messages m ON m.id = search.rowid"
        parts, params = ([":match"], {"match": " AND ".join(terms)}) if terms else ([], {})
        for number, phrase in enumerate(phrase for phrase in phrases if phrase.runs_on):
            head, _, start = phrase.words.rpartition(" ")
            parts.append(_ANY_ENDING.format(head=f":head_{number}", start=f":start_{number}"))
            params |= {f"head_{number}": f'"{head} ', f"start_{number}": start}
        every = " || ' AND ' || ".join(parts)
        return Match(source, "search.rowid", [f"search MATCH ({every})"], params)


@lru_cache(maxsize=4096)
def _party(role: str, name: str) -> str:
    """One word that no text can contain, since '§' is punctuation."""
    return f"§{role}{name.lower().encode().hex()}"
