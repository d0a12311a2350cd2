//! Pictures, read back by an XML parser.

use hexboard::{Cell, Color, Error, Picture, Position};
use roxmltree::Document;

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

/// Each shape of a class, as its cell and one attribute.
fn shapes(picture: &Picture, class: &str, attribute: &str) -> Vec<String> {
    let text = picture.to_string();
    let document = Document::parse(&text).unwrap();
    let found = document.descendants().filter(|node| node.attribute("class") == Some(class));
    let place = |node: roxmltree::Node<'_, '_>| {
        node.parent().unwrap().attribute("data-cell").unwrap_or("-").to_owned()
    };
    found.map(|node| format!("{} {}", place(node), node.attribute(attribute).unwrap())).collect()
}

#[test]
fn each_mark_is_on_its_cell_in_its_colour() {
    let position: Position = "X.. / .O. / White to move".parse().unwrap();
    let picture = Picture::new(&position)
        .with_carrier("b1 s19".parse().unwrap(), Color::White)
        .with_key(cell("b1"), Color::Black)
        .with_key(cell("c1"), Color::White)
        .with_mustplay("a2".parse().unwrap())
        .with_heat(|at| [[0.0, 4.0, 1.0], [f64::NAN, 9.0, -1.0]][at.row()][at.col()]);
    assert_eq!(shapes(&picture, "key", "fill"), ["b1 #ff00ff", "c1 #00ffff"]);
    assert_eq!(shapes(&picture, "heat", "opacity"), ["b1 1.00", "c1 0.25"]);
    for (class, wanted) in [("carrier", "b1"), ("mustplay", "a2"), ("black", "a1"), ("white", "b2")]
    {
        assert_eq!(shapes(&picture, class, "class"), [format!("{wanted} {class}")]);
    }
    assert_eq!(shapes(&picture, "coordinate", "x").len(), 5);
    assert!(shapes(&picture.with_coordinates(false), "coordinate", "x").is_empty());
}

#[test]
fn moves_alternate_and_are_numbered() {
    let empty = Picture::new(&Position::new("3x2".parse().unwrap()));
    let picture = empty.with_moves([cell("c2"), cell("a1")]).unwrap();
    assert_eq!(shapes(&picture, "white", "class"), ["a1 white"]);
    let text = picture.to_string();
    let document = Document::parse(&text).unwrap();
    let a1 = document.descendants().find(|node| node.attribute("data-cell") == Some("a1")).unwrap();
    assert_eq!(a1.last_element_child().unwrap().text(), Some("2"));
    assert_eq!(picture.with_moves([cell("a1")]).unwrap_err(), Error::Occupied(cell("a1")));
}

#[test]
fn a_users_words_stay_words() {
    let words = "</title><script>alert('x')</script> & \"]]>\r\n";
    let position = Position::new("1".parse().unwrap());
    let text = Picture::new(&position).with_title(words).with_label(cell("a1"), "<\0").to_string();
    let document = Document::parse(&text).unwrap();
    let texts: Vec<_> = document.descendants().filter_map(|node| node.text()).collect();
    assert!(texts.contains(&words) && texts.contains(&"<\u{fffd}"));
    assert!(!document.descendants().any(|node| node.has_tag_name("script")));
}
