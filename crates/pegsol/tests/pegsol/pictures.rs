//! Pictures and animations.

use gamecore::Budget;
use pegsol::{Animation, Goal, Picture, Position, Problem, Solver};

use crate::evidence::argument;

#[test]
fn pictures_are_well_formed_and_keep_a_title_as_text() {
    let title = "</text><script>&\"";
    let start = Position::named("triangle5").unwrap();
    let problem = Problem::new(start.clone(), Goal::Pegs(1)).unwrap();
    let solution = Solver::new().solve(&problem, &Budget::new()).yes().unwrap();
    let (animation, argument) = (Animation::new(&solution).with_title(title), argument());
    let pagoda = argument.steps().iter().find_map(|step| step.pagodas().first()).unwrap();
    let weights = Picture::pagoda(pagoda, argument.problem().start());
    let [position, classes, weights, argument] = [
        Picture::position(&start),
        Picture::classes(&start),
        weights,
        Picture::argument(&argument),
    ]
    .map(|picture| picture.with_title(title).to_string());
    for (svg, circles) in [
        (position, Some(15)),
        (classes, Some(30)),
        (weights, Some(pagoda.weights().len())),
        (argument, None),
        (animation.to_string(), Some(15 + 14)),
    ] {
        let document = roxmltree::Document::parse(&svg).unwrap();
        let named = |name| document.descendants().filter(move |node| node.has_tag_name(name));
        assert_eq!(named("title").next().unwrap().text(), Some(title));
        assert_eq!(named("script").count(), 0);
        assert!(circles.is_none_or(|circles| named("circle").count() == circles));
    }
    assert_eq!(animation.html().matches("<script>").count(), 1);
}

#[test]
fn the_animation_ends_with_the_pegs_of_the_finish() {
    let minimum = Solver::new().minimum(&Position::named("french").unwrap(), &Budget::new());
    let svg = Animation::new(minimum.best()).to_string();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let number =
        |node: roxmltree::Node, name| node.attribute(name).unwrap().parse::<f64>().unwrap();
    let mut left = Vec::new();
    for peg in document.descendants().filter(|node| node.attribute("class") == Some("peg")) {
        let last = |name| {
            let animated =
                peg.children().find(|node| node.attribute("attributeName") == Some(name));
            animated?.attribute("values")?.rsplit(';').next()
        };
        if last("opacity").is_none() {
            let shift: Vec<f64> =
                last("transform").unwrap_or("0 0").split(' ').flat_map(str::parse).collect();
            let place = (number(peg, "cx") + shift[0], number(peg, "cy") + shift[1]);
            let mut labels = document.descendants().filter(|node| node.has_attribute("dy"));
            left.extend(
                labels.find(|&l| (number(l, "x"), number(l, "y")) == place).unwrap().text(),
            );
        }
    }
    let mut finish: Vec<_> = minimum.best().finish().pegs().map(|hole| hole.to_string()).collect();
    left.sort();
    finish.sort();
    assert_eq!(left, finish);
}
