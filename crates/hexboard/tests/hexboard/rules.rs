//! The checker's rules against brute force: whatever steps are thrown at them, each lemma that they
//! derive is true.

use hashbrown::HashMap;
use hexboard::proof::draft::{Draft, Lemma, Rule, Step};
use hexboard::{Cell, CellSet, Color, End, Size};

/// Whether these stones join a lemma's ends, directly or by way of the player's edges.
fn joined(size: Size, lemma: &Lemma, stones: CellSet) -> bool {
    let start = |end| match end {
        End::Cell(cell) => CellSet::from(cell),
        End::Edge(edge) => size.edge(edge),
    };
    let mut reached = start(lemma.ends[0]).flood(stones);
    for edge in lemma.color.edges().repeat(2) {
        if !reached.is_disjoint(size.edge(edge)) {
            reached |= size.edge(edge).flood(stones);
        }
    }
    lemma.ends[0] == lemma.ends[1] || !reached.is_disjoint(start(lemma.ends[1]))
}

/// Plays the carrier out in every way.
fn holds(size: Size, lemma: Lemma, known: &mut HashMap<Lemma, bool>) -> bool {
    if let Some(&value) = known.get(&lemma) {
        return value;
    }
    let can = |stones| joined(size, &lemma, stones);
    let value = can(lemma.stones)
        || can(lemma.stones | lemma.carrier) && {
            let mut after = lemma.carrier.iter().map(|cell| {
                let stones = if lemma.full { lemma.stones } else { lemma.stones | cell.into() };
                let carrier = lemma.carrier - cell.into();
                holds(size, Lemma { stones, carrier, full: !lemma.full, ..lemma }, known)
            });
            if lemma.full { after.all(|won| won) } else { after.any(|won| won) }
        };
    known.insert(lemma, value);
    value
}

struct Dice(fastrand::Rng);

impl Dice {
    fn cell(&mut self, cells: CellSet, size: Size) -> Cell {
        let cells = if cells.is_empty() { size.cells() } else { cells };
        cells.iter().nth(self.0.usize(..cells.len())).unwrap()
    }

    /// A few moves among some cells, with replies beside them, which often answer each other.
    fn answers(&mut self, cells: CellSet, size: Size) -> Vec<[Cell; 2]> {
        let mut answers = Vec::new();
        for _ in 0..self.0.usize(1..3) {
            let cell = self.cell(cells, size);
            let reply = self.cell(cell.neighbours(size) | cell.into(), size);
            answers.push([cell, reply]);
            answers.extend([[reply, cell], [reply, reply]].get(self.0.usize(..3)));
        }
        answers
    }
}

/// Whether a lemma needs all but perhaps one of its cells. Only such premises put a rule at risk.
fn is_tight(size: Size, lemma: Lemma, known: &mut HashMap<Lemma, bool>) -> bool {
    let mut spare = (lemma.stones | lemma.carrier).iter().filter(|&cell| {
        let [stones, carrier] = [lemma.stones, lemma.carrier].map(|set| set - cell.into());
        !lemma.ends.contains(&cell.into()) && holds(size, Lemma { stones, carrier, ..lemma }, known)
    });
    lemma.ends[0] != lemma.ends[1] && spare.nth(1).is_none()
}

#[test]
fn every_lemma_that_a_random_step_derives_is_true() {
    let (mut dice, mut derived) = (Dice(fastrand::Rng::with_seed(1948)), HashMap::new());
    for round in 0..240 {
        let (cols, rows) =
            [(3, 3), (2, 3), (4, 2), (3, 4), (4, 3), (1, 3), (3, 2), (2, 4)][round % 8];
        let (size, color) = (Size::new(cols, rows).unwrap(), Color::ALL[round / 8 % 2]);
        let [near, far] = color.edges().map(End::Edge);
        let ends =
            [near, far, dice.cell(size.cells(), size).into(), dice.cell(size.cells(), size).into()];
        let (mut draft, mut count, mut known) = (Draft::new(size), 0, HashMap::new());
        let mut pool: Vec<u32> = Vec::new();
        for _ in 0..6000 {
            let mut premises: Vec<u32> =
                (0..2).filter_map(|_| dice.0.choice(&pool).copied()).collect();
            let lemmas: Vec<Lemma> = premises.iter().map(|&place| *draft.lemma(place)).collect();
            let (stones, carrier) =
                lemmas.first().map_or(Default::default(), |lemma| (lemma.stones, lemma.carrier));
            let and = Rule::And(color, [0; 2].map(|_| ends[dice.0.usize(..ends.len())]));
            let (rule, arity, answers, given) = match dice.0.usize(..15) {
                0..=1 => (and, 0, vec![], size.area() / 2),
                2..=3 => (and, 2, vec![], 1),
                4..=5 => (Rule::Key(dice.cell(stones, size)), 1, vec![], 0),
                6..=8 => (Rule::Or, 2, vec![], 0),
                9 => (Rule::Or, 2, dice.answers(carrier, size), 2),
                10 => (Rule::Capture, 1, dice.answers(stones, size), 2),
                11..=12 => {
                    let cells = dice.answers(stones | carrier, size).into_iter();
                    (Rule::Concede, 1, cells.map(|[cell, _]| [cell, cell]).collect(), 1)
                }
                _ => (Rule::Wall, 2, vec![], 1),
            };
            premises.truncate(arity);
            let given =
                (0..dice.0.usize(..=given)).map(|_| dice.cell(size.cells(), size)).collect();
            let step = Step { rule, premises: &premises, answers: &answers, given };
            if draft.add(&step, true) == Ok(count) {
                let lemma = *draft.lemma(count);
                assert!(
                    holds(size, lemma, &mut known),
                    "on {size}, {step} gives {lemma} from {lemmas:?}"
                );
                *derived.entry((rule.name(), answers.is_empty())).or_insert(0) += 1;
                pool.extend(is_tight(size, lemma, &mut known).then_some(count));
                count += 1;
            }
        }
    }
    assert!(derived.len() == 7 && derived.values().all(|&count| count > 1000), "{derived:?}");
}
