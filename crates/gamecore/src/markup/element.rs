//! One element of HTML or SVG, with all that is inside it.

use std::fmt::{self, Display, Formatter, Write};

use super::escape::Escaper;

/// The elements that are written `<name/>` when empty: HTML's that take no end tag, and SVG's
/// shapes. HTML would read any other, such as `<div/>`, as still open.
const SELF_CLOSING: [&str; 11] = [
    "br",
    "input",
    "link",
    "meta",
    "animate",
    "animateTransform",
    "circle",
    "path",
    "polygon",
    "polyline",
    "rect",
];

/// An element of HTML or SVG, begun by [`tag`]. It prints as markup.
#[derive(Clone, Debug)]
#[must_use]
pub struct Element {
    name: &'static str,
    /// Both are markup already, so that a large picture is a few strings and no tree.
    attributes: String,
    content: String,
}

/// An element with no attributes and nothing inside.
pub fn tag(name: &'static str) -> Element {
    Element { name, attributes: String::new(), content: String::new() }
}

impl Element {
    /// Adds an attribute, which it must not have yet. The value is escaped.
    pub fn set(mut self, name: &'static str, value: impl Display) -> Element {
        self.push_attribute(name, &value);
        self
    }

    /// Adds an attribute that has no value, such as `checked`, if it is `on`.
    pub fn flag(self, name: &'static str, on: bool) -> Element {
        if on { self.set(name, "") } else { self }
    }

    /// Appends text, which is escaped.
    pub fn text(mut self, text: impl Display) -> Element {
        append(&mut Escaper(&mut self.content), &text);
        self
    }

    /// Appends an element.
    pub fn child(self, child: Element) -> Element {
        self.verbatim(child)
    }

    /// Appends elements, each on a line of its own.
    pub fn children(mut self, children: impl IntoIterator<Item = Element>) -> Element {
        for child in children {
            self.push_line(&child);
        }
        self
    }

    /// Appends markup as it is: a script of our own, or a picture that was made of elements. This is
    /// the one way round escaping, so a user's text must never come here.
    pub fn verbatim(mut self, markup: impl Display) -> Element {
        append(&mut self.content, &markup);
        self
    }

    fn push_attribute(&mut self, name: &str, value: &dyn Display) {
        self.attributes.extend([" ", name, "=\""]);
        append(&mut Escaper(&mut self.attributes), value);
        self.attributes.push('"');
    }

    fn push_line(&mut self, child: &Element) {
        if !self.content.ends_with('\n') {
            self.content.push('\n');
        }
        append(&mut self.content, child);
        self.content.push('\n');
    }
}

fn append(to: &mut dyn Write, what: &dyn Display) {
    write!(to, "{what}").expect("a string takes any text");
}

impl Display for Element {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Element { name, attributes, content } = self;
        if content.is_empty() && SELF_CLOSING.contains(name) {
            write!(f, "<{name}{attributes}/>")
        } else {
            write!(f, "<{name}{attributes}>{content}</{name}>")
        }
    }
}
