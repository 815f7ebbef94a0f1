"""A conversation that is kept in a file between commands."""

import json
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from veilkit.core.errors import InputError
from veilkit.formats.decoding import TextReader
from veilkit.formats.live import open_live_source
from veilkit.formats.output.atomic import open_sink
from veilkit.formats.output.overwriting import refuse_overwriting
from veilkit.formats.registry import PLAIN_TEXT, TEXT, format_by_signature, format_by_suffix, format_named
from veilkit.formats.streams import PathLike
from veilkit.masking.conversation.conversation import Conversation
from veilkit.masking.conversation.messages import holds_messages
from veilkit.masking.files import FileOptions
from veilkit.masking.veil import Veil


def mask_turn(veil: Veil, store: Path, source: PathLike, target: PathLike, options: FileOptions) -> int:
    """Mask a prompt, and keep its tags in `store`. Returns how many tags the conversation has now."""
    with _opened(veil, store, source, target, options) as (reader, sink):
        text = "".join(reader)
        with _locked(store.parent):
            chat = _loaded(veil, store) if store.exists() else veil.conversation()
            masked = _masked(chat, text)
            # The store is written first, since the reply may come back before this command ends.
            with open_sink(store) as saved:
                saved.write(chat.save().encode() + b"\n")
        sink.write(reader.encode(masked))
    return chat.tag_count


def unmask_turn(veil: Veil, store: Path, source: PathLike, target: PathLike, options: FileOptions) -> int:
    """Restore a reply, each line as it comes. Returns how many values were brought back."""
    # In `mask | model | unmask`, the store is up to date only once the reply has begun.
    with _opened(veil, store, source, target, options) as (reader, sink):
        restorer = _loaded(veil, store).restorer()
        for block in reader:
            sink.write(reader.encode(restorer.feed(block)))
            sink.flush()
        sink.write(reader.encode(restorer.finish()))
    return restorer.count


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Take turns with other commands, which would otherwise give the same tag to different people.

    The lock is on the folder, since the store is replaced at each turn and may not exist yet.
    """
    with ExitStack() as stack:
        # Windows and some network file systems have no such lock. A missing folder is reported on writing.
        with suppress(ImportError, OSError):
            import fcntl

            stack.callback(os.close, descriptor := os.open(folder, os.O_RDONLY))
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


def _masked(chat: Conversation, text: str) -> str:
    with suppress(ValueError, RecursionError):
        if holds_messages(messages := json.loads(text)):
            return json.dumps(chat.mask(messages), ensure_ascii=False) + "\n"
    return chat.mask(text)


def _loaded(veil: Veil, store: Path) -> Conversation:
    try:
        return veil.conversation(store.read_text("ascii", "replace"))
    except InputError as error:
        raise InputError(error.cause, os.fspath(store)) from None


@contextmanager
def _opened(
    veil: Veil, store: Path, path: PathLike, target: PathLike, options: FileOptions
) -> Iterator[tuple[TextReader, BinaryIO]]:
    policy = veil.policy
    refuse_overwriting(filter(None, [path, policy.path, policy.keys.file]), [target, store])
    with ExitStack() as output, open_live_source(path, options.progress, TEXT) as source:
        named = options.input_format and format_named(options.input_format)
        format_ = named or format_by_signature(source.head, source.suffix) or format_by_suffix(source.suffix)
        if format_ and format_ is not PLAIN_TEXT and format_.name != "json":
            cause = f"is {format_.name}, and a conversation takes text or JSON; see --input-format"
            raise InputError(cause, source.name)
        yield TextReader(source, options.encoding), output.enter_context(open_sink(target))
