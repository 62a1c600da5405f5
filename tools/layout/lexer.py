"""Rust source as trees of tokens, without its comments and literals."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

LEXEME = re.compile(
    r"""
      (?P<blank> \s+ | //[^\n]* )
    | (?P<comment> /\* )
    | (?P<literal>
          [bc]?r(?P<hashes>\#*)".*?"(?P=hashes)
        | [bc]?"(?:\\.|[^"\\])*"
        | b?'(?:\\.[^']*|[^'\\])'
        | '\w+
        | \d\w*
      )
    | (?:r\#)?\w+ | :: | \.\. | .
    """,
    re.VERBOSE | re.DOTALL,
)
COMMENT_EDGE = re.compile(r"/\*|\*/")
LITERAL = '""'


@dataclass
class Token:
    """A word, a mark, or an opening bracket with all that it encloses."""

    text: str
    line: int
    inside: list["Token"] = field(default_factory=list)


def lex(source: str) -> list[Token]:
    groups: list[list[Token]] = [[]]
    position = 0
    line = 1
    while match := LEXEME.match(source, position):
        end = match.end()
        if match["comment"]:
            end = end_of_comment(source, position)
        elif match["literal"]:
            groups[-1].append(Token(LITERAL, line))
        elif match[0] in (")", "]", "}") and len(groups) > 1:
            groups.pop()
        elif not match["blank"]:
            token = Token(match[0].removeprefix("r#"), line)
            groups[-1].append(token)
            if token.text in ("(", "[", "{"):
                groups.append(token.inside)
        line += source.count("\n", position, end)
        position = end
    return groups[0]


def end_of_comment(source: str, start: int) -> int:
    depth = 0
    for edge in COMMENT_EDGE.finditer(source, start):
        depth += 1 if edge[0] == "/*" else -1
        if depth == 0:
            return edge.end()
    return len(source)


def text_at(tokens: list[Token], index: int) -> str:
    """The text of a token, or nothing beyond either end."""
    return tokens[index].text if 0 <= index < len(tokens) else ""


def split_at_commas(tokens: list[Token]) -> Iterator[list[Token]]:
    part: list[Token] = []
    for token in tokens:
        if token.text == ",":
            yield part
            part = []
        else:
            part.append(token)
    if part:
        yield part
