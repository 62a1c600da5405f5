//! XML into a tree that remembers its lines.

use super::node::{GIDS, Node, TEXT, Value};
use crate::error::{Error, Result};
use crate::limits::{MAX_DEPTH, MAX_NODES, at_most, too_deep};

/// The parser's check for repeated attributes is quadratic.
const MAX_ATTRIBUTES: usize = 256;

pub(super) fn parse(whole: &str) -> Result<Node> {
    let text = whole.trim_start();
    let first_line = 1 + count_lines(&whole[..whole.len() - text.len()]);
    let mut lines = Lines { text, offset: 0, line: first_line };
    let mut at = 0;
    check_cost(text, &mut at).map_err(|error| error.at_line(lines.at(at)))?;
    // Old maps declare a DOCTYPE.
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(text, options).map_err(|error| {
        use roxmltree::Error::{NoRootNode, UnclosedRootNode, UnexpectedEndOfStream};
        if matches!(error, NoRootNode | UnclosedRootNode | UnexpectedEndOfStream) {
            return Error::invalid("bad XML: the file ends early").at_line(lines.at(text.len()));
        }
        let place = error.pos();
        let message = error.to_string().replace(&format!(" at {place}"), "");
        Error::invalid(format!("bad XML: {message}")).at(place.row + first_line - 1, place.col)
    })?;
    convert(document.root_element(), &mut lines)
}

/// Refuses what would cost the parser too much, leaving `at` on the tag at fault.
fn check_cost(text: &str, at: &mut usize) -> Result<()> {
    let mut depth = 0_usize;
    let mut nodes = 0;
    while let Some(distance) = text[*at..].find('<') {
        *at += distance;
        let tag = &text[*at..];
        let past = |end: &str| tag.find(end).map_or(tag.len(), |index| index + end.len());
        nodes += 1;
        *at += if let Some(comment) = tag.strip_prefix("<!--") {
            comment.find("-->").map_or(tag.len(), |index| index + "<!---->".len())
        } else if tag.starts_with("<![CDATA[") {
            past("]]>")
        } else if tag.starts_with("<?") {
            past("?>")
        } else if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
            2
        } else {
            let (length, attributes) = measure_tag(tag);
            if tag.starts_with("<!") && tag[..length].contains('[') {
                return Err(Error::invalid("bad XML: a map may not declare entities"));
            }
            at_most(attributes, MAX_ATTRIBUTES, "attributes on one element")?;
            nodes += attributes;
            depth += usize::from(!tag[..length].ends_with("/>"));
            if depth > MAX_DEPTH {
                return Err(too_deep());
            }
            length
        };
        at_most(nodes, MAX_NODES, "XML elements and attributes")?;
    }
    Ok(())
}

/// The length of the tag that `text` starts with, and how many quoted values it has.
fn measure_tag(text: &str) -> (usize, usize) {
    let mut quote = None;
    let mut values = 0;
    for (index, byte) in text.bytes().enumerate() {
        match (quote, byte) {
            (None, b'>') => return (index + 1, values),
            (None, b'"' | b'\'') => {
                quote = Some(byte);
                values += 1;
            }
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
    }
    // A stray quote swallowed the rest; the parser has the better message for that.
    (text.len(), if quote.is_some() && values <= MAX_ATTRIBUTES { 0 } else { values })
}

fn convert(element: roxmltree::Node, lines: &mut Lines) -> Result<Node> {
    let line = lines.at(element.range().start);
    let field = |key: &str, value| Node { key: key.into(), line, value };
    let text_field = |key, text: &str| field(key, Value::Text(text.into()));
    let mut fields: Vec<_> =
        element.attributes().map(|each| text_field(each.name(), each.value())).collect();
    let tag = element.tag_name().name();
    let mut text = String::new();
    let mut gids = Vec::new();
    for child in element.children() {
        if child.is_text() {
            text += child.text().unwrap_or_default();
        } else if matches!(tag, "data" | "chunk") && child.has_tag_name("tile") {
            let line = lines.at(child.range().start);
            let gid = text_field("gid", child.attribute("gid").unwrap_or("0"));
            gids.push(Node { line, ..gid }.as_whole()?);
        } else if child.is_element() {
            fields.push(convert(child, lines)?);
        }
    }
    if !gids.is_empty() {
        fields.push(field(GIDS, Value::Integers(gids.into())));
    }
    if !text.trim().is_empty() {
        fields.push(field(TEXT, Value::Text(text.into())));
    }
    Ok(field(tag, Value::Record(fields.into())))
}

/// Turns offsets into line numbers in one pass, as long as they are asked for in order.
struct Lines<'a> {
    text: &'a str,
    offset: usize,
    line: u32,
}

impl Lines<'_> {
    fn at(&mut self, offset: usize) -> u32 {
        self.line += count_lines(self.text.get(self.offset..offset).unwrap_or_default());
        self.offset = self.offset.max(offset);
        self.line
    }
}

fn count_lines(text: &str) -> u32 {
    text.bytes().filter(|&byte| byte == b'\n').count() as u32
}
