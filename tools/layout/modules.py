"""A crate's modules: what each one defines, imports and mentions, outside its tests."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from lexer import Token, lex, split_at_commas, text_at

DEFINING_WORDS = {"const", "enum", "fn", "static", "struct", "trait", "type", "union"}
ITEM_WORDS = DEFINING_WORDS | {"async", "extern", "impl", "let", "mod", "unsafe", "use"}
GLOB = "*"


@dataclass(frozen=True)
class Import:
    """One leaf of a `use` tree."""

    path: tuple[str, ...]
    name: str
    public: bool
    line: int


@dataclass(frozen=True)
class Mention:
    """A name or path in code."""

    path: tuple[str, ...]
    line: int


@dataclass(eq=False)
class Module:
    file: Path
    # Where the files of its child modules are.
    folder: Path
    parent: "Module | None" = None
    public: bool = True
    children: dict[str, "Module"] = field(default_factory=dict)
    # Whether each item is public, by its name.
    items: dict[str, bool] = field(default_factory=dict)
    imports: list[Import] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)

    def lineage(self) -> list["Module"]:
        """The crate's root first, and itself last."""
        return [*self.parent.lineage(), self] if self.parent else [self]

    def with_descendants(self) -> Iterator["Module"]:
        yield self
        for child in self.children.values():
            yield from child.with_descendants()


def read_crate(root_file: Path) -> Module:
    root = Module(root_file, root_file.parent)
    read_file(root)
    return root


def read_file(module: Module) -> None:
    read_tokens(module, lex(module.file.read_text(encoding="utf-8")), top_level=True)


def read_tokens(module: Module, tokens: list[Token], top_level: bool) -> None:
    index = 0
    while index < len(tokens):
        token = tokens[index]
        following = text_at(tokens, index + 1)
        end = index + 1
        if token.text == "#" and following == "!" and is_test_attribute(tokens, index + 2):
            return
        if token.text == "#" and is_test_attribute(tokens, index + 1):
            end = end_of_item(tokens, index + 2)
        elif token.text == "pub" and following == "(":
            end = index + 2
        elif token.text == "use" and following != "<":
            end = end_of_item(tokens, index)
            tree = tokens[index + 1 : end - 1]
            module.imports.extend(leaves(tree, (), is_public(tokens, index)))
        elif token.text == "mod" and following.isidentifier():
            end = index + 3
            read_child(module, following, tokens[index + 2], is_public(tokens, index))
        elif token.text in DEFINING_WORDS and following not in ITEM_WORDS:
            if top_level and following.isidentifier():
                module.items[following] = is_public(tokens, index)
        elif token.text.isidentifier():
            while text_at(tokens, end) == "::" and text_at(tokens, end + 1).isidentifier():
                end += 2
            if is_mention(tokens, index, end):
                path = tuple(segment.text for segment in tokens[index:end:2])
                module.mentions.append(Mention(path, token.line))
        else:
            read_tokens(module, token.inside, top_level=False)
        index = end


def read_child(parent: Module, name: str, body: Token, public: bool) -> None:
    child = Module(parent.file, parent.folder / name, parent, public)
    parent.children[name] = child
    if body.text == "{":
        read_tokens(child, body.inside, top_level=True)
        return
    for file in (parent.folder / f"{name}.rs", child.folder / "mod.rs"):
        if file.is_file():
            child.file = file
            read_file(child)
            return
    raise FileNotFoundError(f"{parent.file}:{body.line}: found no file for `mod {name};`")


def leaves(tree: list[Token], prefix: tuple[str, ...], public: bool) -> Iterator[Import]:
    for branch in split_at_commas(tree):
        words = [token.text for token in branch if token.text not in ("::", "$")]
        if words[-1] == "{":
            yield from leaves(branch[-1].inside, (*prefix, *words[:-1]), public)
            continue
        alias = words[-1] if "as" in words else None
        path = (*prefix, *(words[:-2] if alias else words))
        if path[-1] == "self":
            path = path[:-1]
        name = alias or path[-1]
        yield Import(path[:-1] if name == GLOB else path, name, public, branch[0].line)


def is_mention(tokens: list[Token], start: int, end: int) -> bool:
    """Whether a path may name an item, as opposed to a member, a binding or a definition."""
    before = text_at(tokens, start - 1)
    if before in (".", "::"):
        return False
    if end - start > 1:
        return True
    return before not in ("fn", "let") and text_at(tokens, end) != ":"


def is_public(tokens: list[Token], keyword: int) -> bool:
    index = keyword - 1
    while text_at(tokens, index) in ("(", "async", "const", "unsafe"):
        index -= 1
    return text_at(tokens, index) == "pub"


def is_test_attribute(tokens: list[Token], bracket: int) -> bool:
    if text_at(tokens, bracket) != "[":
        return False
    attribute = tokens[bracket].inside
    return text_at(attribute, 0) == "cfg" and needs_test(attribute[-1].inside)


def needs_test(condition: list[Token]) -> bool:
    if text_at(condition, 0) == "all":
        return any(needs_test(part) for part in split_at_commas(condition[1].inside))
    return text_at(condition, 0) == "test"


def end_of_item(tokens: list[Token], start: int) -> int:
    """The index after the item, statement, field or match arm that begins at `start`."""
    endings = {";", "{", ","}
    for index in range(start, len(tokens)):
        text = tokens[index].text
        if text in endings:
            return index + 1
        if text in ("let", "use"):
            endings = {";"}
        elif text in ITEM_WORDS:
            endings.discard(",")
    return len(tokens)
