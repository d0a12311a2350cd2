//! The linear programs that propose pagoda functions.

use gamecore::Budget;
use pegsol::internals::Program;
use proptest::prelude::*;

use crate::seeded;

const LIMIT: f64 = 20.0;

proptest! {
    #![proptest_config(seeded(400))]

    /// With two variables the optimum is where two lines cross, and all pairs can be tried.
    #[test]
    fn the_optimum_is_the_best_of_the_corners(
        costs in prop::array::uniform2((-3i8..=3, 0i8..=2)),
        lines in prop::collection::vec(prop::array::uniform3(-4i8..=4), 0..6),
    ) {
        let costs = costs.map(|(cost, size)| (f64::from(cost), f64::from(size)));
        let mut lines: Vec<_> = lines.iter().map(|line| line.map(f64::from)).collect();
        let mut program = Program::new(LIMIT);
        let [x, y] = costs.map(|(cost, size)| program.variable(cost, size));
        lines.iter().for_each(|&[a, b, least]| program.require([(x, a), (y, b)], least));

        lines.extend([1.0, -1.0].iter().flat_map(|&s| [[s, 0.0, -LIMIT], [0.0, s, -LIMIT]]));
        let allowed = |[x, y]: [f64; 2]| lines.iter().all(|[a, b, c]| a * x + b * y > c - 1e-6);
        let cost = |point: [f64; 2]| -> f64 {
            costs.iter().zip(point).map(|((cost, size), x)| cost * x + size * x.abs()).sum()
        };
        let edges = [&lines[..], &[[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]].concat();
        let corners = edges.iter().flat_map(|[a, b, c]| {
            edges.iter().map(move |[d, e, f]| {
                [c * e - b * f, a * f - c * d].map(|top| top / (a * e - b * d))
            })
        });
        let best = corners.filter(|&point| allowed(point)).map(cost).reduce(f64::min);

        let found = program.solve(&Budget::new().start()).unwrap();
        prop_assert_eq!(found.is_some(), best.is_some());
        if let (Some(found), Some(best)) = (found, best) {
            let found = [found[x], found[y]];
            prop_assert!(allowed(found) && (cost(found) - best).abs() < 0.01, "{found:?}");
        }
    }
}
