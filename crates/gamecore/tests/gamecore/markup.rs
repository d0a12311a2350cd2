//! The writer of pages and pictures.

use gamecore::escape;
use gamecore::markup::{page, svg, tag};

#[test]
fn text_values_and_titles_are_escaped() {
    let words = "é<>&\"'\t\r\n\0\u{ffff}.";
    let escaped = "é&#60;&#62;&#38;&#34;&#39;&#9;&#13;&#10;\u{fffd}\u{fffd}.";
    assert_eq!(escape(words).to_string(), escaped);
    assert_eq!(
        tag("p").set("title", words).text(words).to_string(),
        format!("<p title=\"{escaped}\">{escaped}</p>")
    );
    let title = format!("<title>{escaped}</title>");
    assert!(page(words, []).contains(&title));
    assert!(svg(1.0, 1.0, Some(words)).to_string().contains(&title));
}

#[test]
fn only_void_elements_and_empty_shapes_close_themselves() {
    let input = tag("input").flag("checked", true).flag("disabled", false);
    let moving = tag("circle").child(tag("animate"));
    assert_eq!(
        tag("div").children([tag("p"), input, moving]).to_string(),
        "<div>\n<p></p>\n<input checked=\"\"/>\n<circle><animate/></circle>\n</div>"
    );
}
