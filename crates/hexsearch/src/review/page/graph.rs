//! The graph of a game's chances. It follows the people, who may change colours.

use gamecore::markup::{Element, svg, tag};
use hexboard::Color;

use crate::review::{Review, Turn, words};

const WIDTH: f64 = 600.0;
const HEIGHT: f64 = 170.0;
/// Room for a mark on the rim.
const MARGIN: f64 = 10.0;
/// These can be seen on a light page and on a dark one.
const LINE: &str = "#8a8a8a";
const MARK: &str = "#f07800";
const TINTS: [&str; 2] = ["#e0453f", "#2f7de1"];

pub(super) fn figure(review: &Review) -> Element {
    let turns = &review.turns;
    let last = turns.last().map_or(Color::Black, Turn::first_players_color);
    let x =
        |at: usize| MARGIN + (WIDTH - 2.0 * MARGIN) * at as f64 / (turns.len().max(2) - 1) as f64;
    let y = |chance: f64| HEIGHT - MARGIN - (HEIGHT - 2.0 * MARGIN) * chance;
    let points: Vec<(f64, f64, &Turn)> = (turns.iter().enumerate())
        .filter_map(|(at, turn)| Some((x(at), turn.first_players_chance()?, turn)))
        .collect();
    let list = |points: &mut dyn Iterator<Item = (f64, f64)>| {
        points.map(|(x, chance)| format!("{x:.1},{:.1}", y(chance))).collect::<Vec<_>>().join(" ")
    };

    let area = |color: Color, clip: fn(f64, f64) -> f64| {
        let ends = [points.last(), points.first()].map(|it| it.map(|it| (it.0, 0.5)));
        let mut outline = Vec::new();
        for (at, &(x, chance, _)) in points.iter().enumerate() {
            let earlier = at.checked_sub(1).map(|at| points[at]);
            if let Some((from, before, _)) =
                earlier.filter(|it| (it.1 - 0.5) * (chance - 0.5) < 0.0)
            {
                outline.push((from + (x - from) * (0.5 - before) / (chance - before), 0.5));
            }
            outline.push((x, clip(chance, 0.5)));
        }
        let outline = list(&mut outline.into_iter().chain(ends.into_iter().flatten()));
        tag("polygon")
            .set("points", outline)
            .set("fill", TINTS[color as usize])
            .set("opacity", ".35")
    };
    let line = |points: &[(f64, f64, &Turn)], width| {
        let line = tag("polyline").set("points", list(&mut points.iter().map(|it| (it.0, it.1))));
        line.set("fill", "none")
            .set("stroke", LINE)
            .set("stroke-width", width)
            .set("stroke-linejoin", "round")
    };
    let is_proved = |it: &(f64, f64, &Turn)| it.1 == 0.0 || it.1 == 1.0;
    let proved =
        points.chunk_by(|a, b| is_proved(a) == is_proved(b)).filter(|run| is_proved(&run[0]));
    let marks = points.iter().filter(|it| it.2.is_turning_point()).map(|&(x, chance, turn)| {
        let fill = if turn.is_mistake() == Some(true) { MARK } else { "none" };
        let mark = tag("circle")
            .set("cx", format_args!("{x:.1}"))
            .set("cy", format_args!("{:.1}", y(chance)));
        mark.set("r", 6).set("fill", fill).set("stroke", MARK).set("stroke-width", 3)
    });
    let frame = tag("path")
        .set("d", format_args!("M0 {}H{WIDTH}M0 {}H{WIDTH}M0 {}H{WIDTH}", y(0.0), y(0.5), y(1.0)));
    let cursor = tag("line")
        .set("id", "cursor")
        .set("y2", HEIGHT)
        .set("stroke", MARK)
        .set("stroke-width", 2);
    let picture = svg(WIDTH, HEIGHT, Some("The chances after each move"))
        .set("id", "graph")
        .set("data-margin", MARGIN)
        .children([
            frame.set("stroke", LINE).set("opacity", ".5"),
            area(last, f64::max),
            area(!last, f64::min),
        ])
        .child(line(&points, 2))
        .children(proved.map(|run| line(run, 5)))
        .children(marks)
        .child(cursor.set("visibility", "hidden"));

    let [top, bottom] = words::sides(review, last);
    let caption = format!(
        "Up is good for {top}, and down for {bottom}. The thick line is proved, and the thin one \
         estimated. A full dot is a proved mistake, and a ring an estimated one."
    );
    tag("figure").set("class", "graph").children([picture, tag("figcaption").text(caption)])
}
