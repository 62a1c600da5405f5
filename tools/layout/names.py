"""Follows the names that a crate's files use to the files that define them."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from modules import GLOB, Module


@dataclass(frozen=True)
class Item:
    """Anything with a name but a module. One from another crate has no file."""

    file: Path | None


@dataclass(frozen=True, order=True)
class Edge:
    """`source` names, at `line`, an item that `target` defines."""

    source: Path
    line: int
    path: str
    target: Path


Meanings = set[Module | Item]
# The look-ups under way, since globs may lead back to where they began.
Pending = frozenset[tuple[Module, str]]


def edges(crate: Module) -> Iterator[Edge]:
    for module in crate.with_descendants():
        # A re-export counts only where the file's own code mentions it.
        named = [(used.path, used.line) for used in module.imports if not used.public]
        named += [(mention.path, mention.line) for mention in module.mentions]
        first_lines: dict[tuple[str, ...], int] = {}
        for path, line in named:
            first_lines.setdefault(path, line)
        for path, line in first_lines.items():
            for meaning in resolve(module, path, frozenset()):
                if isinstance(meaning, Item) and meaning.file and meaning.file != module.file:
                    yield Edge(module.file, line, "::".join(path), meaning.file)


def resolve(scope: Module, path: tuple[str, ...], pending: Pending) -> Meanings:
    """What `path` means when written in `scope`. A module and a function may share a name."""
    meanings = look_up(scope, path[0], scope, pending)
    holder_name = path[0]
    for name in path[1:]:
        holder = next((meaning for meaning in meanings if isinstance(meaning, Module)), None)
        if holder is None:
            # The rest is a member of a type. Otherwise the path leads into another crate.
            return meanings if holder_name[0].isupper() else set()
        # A name that is written nowhere in its module was defined there by a macro.
        meanings = look_up(holder, name, scope, pending) or {Item(holder.file)}
        holder_name = name
    return meanings


def look_up(module: Module, name: str, viewer: Module, pending: Pending) -> Meanings:
    """What `name` means in `module`, as far as `viewer` may see."""
    if name == "crate":
        return {module.lineage()[0]}
    if name == "self":
        return {module}
    if name == "super":
        return {module.parent or module}
    sees_private = module in viewer.lineage()
    meanings: Meanings = set()
    if name in module.children and (sees_private or module.children[name].public):
        meanings.add(module.children[name])
    if name in module.items and (sees_private or module.items[name]):
        meanings.add(Item(module.file))
    if (module, name) in pending:
        return meanings
    pending |= {(module, name)}
    imports = [used for used in module.imports if sees_private or used.public]
    for used in imports:
        if used.name == name:
            meanings |= resolve(module, used.path, pending) or {Item(None)}
    if meanings:
        return meanings
    for used in imports:
        if used.name == GLOB:
            for holder in resolve(module, used.path, pending):
                if isinstance(holder, Module):
                    meanings |= look_up(holder, name, module, pending)
    return meanings
