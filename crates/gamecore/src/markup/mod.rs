//! Web pages and SVG pictures: the one writer, skeleton and style sheet that all the games share.
//!
//! Both are built from [`Element`]s. The names of elements and attributes are fixed in the program,
//! and all text and values are escaped, so a player's name or a title cannot become markup.
//!
//! ```
//! use gamecore::markup::{page, svg, tag};
//!
//! let dot = tag("circle").set("cx", 10).set("cy", 10).set("r", 8);
//! let picture = svg(20.0, 20.0, Some("A dot")).child(dot);
//! let html = page("Dots", [tag("h1").text("1 < 2"), tag("figure").child(picture)]);
//! assert!(html.contains("<h1>1 &#60; 2</h1>"));
//! assert!(html.contains(r#"<circle cx="10" cy="10" r="8"/>"#));
//! ```

mod element;
mod escape;

pub use element::{Element, tag};
pub use escape::escape;

/// A web page in one file, which fetches nothing.
///
/// Its style sheet serves phones, dark mode and reduced motion. The classes that the sheet knows
/// belong to this project's pages, and may change in any release.
pub fn page(title: &str, body: impl IntoIterator<Item = Element>) -> String {
    document(title, &tag("body").children(body))
}

fn document(title: &str, body: &Element) -> String {
    let head = tag("head").children([
        tag("meta").set("charset", "utf-8"),
        tag("meta").set("name", "viewport").set("content", "width=device-width, initial-scale=1"),
        // Without an icon, a browser asks the server for one.
        tag("link").set("rel", "icon").set("href", "data:,"),
        tag("title").text(title),
        tag("style").verbatim(include_str!("style.css")),
    ]);
    format!("<!DOCTYPE html>\n<html lang=\"en\">\n{head}\n{body}\n</html>\n")
}

/// The root of a picture, which can be a file of its own or part of a page. Its text is centred.
///
/// The title is for tooltips and screen readers. Give shapes their colours as attributes, so that the
/// picture needs no style sheet.
pub fn svg(width: f64, height: f64, title: Option<&str>) -> Element {
    let root = tag("svg")
        .set("xmlns", "http://www.w3.org/2000/svg")
        .set("viewBox", format_args!("0 0 {width} {height}"))
        .set("width", width)
        .set("height", height)
        .set("font-family", "sans-serif")
        .set("text-anchor", "middle");
    match title {
        Some(title) => root.set("role", "img").children([tag("title").text(title)]),
        None => root,
    }
}

/// A white background for a picture whose dark lines and words would be lost on a dark page.
pub fn paper() -> Element {
    tag("rect").set("class", "paper").set("width", "100%").set("height", "100%").set("fill", "#fff")
}
