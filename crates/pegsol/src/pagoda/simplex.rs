//! The dual simplex method, for the small linear programs that propose pagoda functions.
//!
//! A program with n variables has its optimum at a point where n of its constraints hold with
//! equality. Such a choice of constraints is a *basis*. The method keeps a basis whose point would
//! be the best if there were no other constraints. The proof of that is a *multiplier* for each
//! constraint, such that the constraints, multiplied and added up, give the costs. Each *pivot*
//! brings in a constraint that the point violates, by raising its multiplier until that of another
//! reaches the end of its range; that other one leaves. When none is violated, the point is optimal.
//!
//! A charge for a variable's size, `size * |x|`, is one more constraint, `x = 0`, whose multiplier
//! ranges from `-size` to `size`. At the lower end it lets `x` be positive, at the upper negative.
//!
//! All of this is in floating point and proves nothing: the caller verifies what it proposes.

use gamecore::{Meter, Stop};

/// A constraint that is missed by less than this holds.
const VIOLATION: f64 = 1e-7;
/// A rate smaller than this is taken for a rounding error.
const NEGLIGIBLE: f64 = 1e-7;
/// How far a multiplier may pass its range, if that allows a pivot on a larger rate (Harris's rule).
const LEEWAY: f64 = 1e-9;
/// Each variable's size is charged for by up to this much more. That breaks the ties on which the
/// method could go round in circles, and which a symmetric board is full of.
const JITTER: f64 = 1e-4;
/// The point is corrected for rounding errors after so many pivots.
const PIVOTS_BETWEEN_CORRECTIONS: usize = 64;
/// The pivots, for each variable, after which rounding is taken to have defeated the method.
const MOST_PIVOTS: usize = 64;

/// The sum of the terms is to be `least` or more.
#[derive(Debug)]
struct Constraint {
    /// Where its terms are in the program's list.
    terms: std::ops::Range<usize>,
    least: f64,
    /// The range of its multiplier.
    range: [f64; 2],
}

/// Costs to be made least, under constraints.
#[derive(Debug)]
pub struct Program {
    costs: Vec<f64>,
    /// No variable is larger than this, either way.
    limit: f64,
    constraints: Vec<Constraint>,
    /// A variable and its coefficient.
    terms: Vec<(usize, f64)>,
    /// For each variable, the constraints that it is zero, not too low and not too high.
    own: Vec<[usize; 3]>,
}

impl Program {
    pub fn new(limit: f64) -> Program {
        Program { costs: vec![], limit, constraints: vec![], terms: vec![], own: vec![] }
    }

    /// Adds a variable `x` that costs `cost * x + size * |x|`. They are numbered from zero.
    pub fn variable(&mut self, cost: f64, size: f64) -> usize {
        let variable = self.costs.len();
        // Multiples of the golden ratio are spread evenly between the whole numbers.
        let size = size + JITTER * ((variable + 1) as f64 * std::f64::consts::GOLDEN_RATIO).fract();
        let first = self.constraints.len();
        self.require([(variable, 1.0)], 0.0);
        self.require([(variable, 1.0)], -self.limit);
        self.require([(variable, -1.0)], -self.limit);
        self.constraints[first].range = [-size, size];
        self.costs.push(cost);
        self.own.push([first, first + 1, first + 2]);
        variable
    }

    /// Requires a sum of variables, each with its coefficient, to be `least` or more.
    pub fn require(&mut self, terms: impl IntoIterator<Item = (usize, f64)>, least: f64) {
        let first = self.terms.len();
        self.terms.extend(terms);
        let terms = first..self.terms.len();
        self.constraints.push(Constraint { terms, least, range: [0.0, f64::INFINITY] });
    }

    /// The best values of the variables, unless there are none or rounding hides them.
    /// Each pivot counts as a node.
    pub fn solve(&self, meter: &Meter) -> Result<Option<Vec<f64>>, Stop> {
        let variables = self.costs.len();
        let _claim = meter.claim(variables * variables * size_of::<f64>())?;
        let mut basis = Basis::new(self);
        for pivots in 1..=MOST_PIVOTS * variables {
            meter.count_node()?;
            let mut violated = basis.most_violated();
            if violated.is_none() || pivots % PIVOTS_BETWEEN_CORRECTIONS == 0 {
                basis.correct();
                violated = basis.most_violated();
            }
            let Some(entering) = violated else { return Ok(Some(basis.point)) };
            if !basis.pivot(entering) {
                break;
            }
        }
        Ok(None)
    }

    fn terms(&self, constraint: usize) -> &[(usize, f64)] {
        &self.terms[self.constraints[constraint].terms.clone()]
    }

    /// By how much a point falls short of a constraint.
    fn shortfall(&self, constraint: usize, point: &[f64]) -> f64 {
        let terms = self.terms(constraint).iter();
        let sum: f64 = terms.map(|&(variable, coefficient)| coefficient * point[variable]).sum();
        self.constraints[constraint].least - sum
    }
}

struct Basis<'a> {
    program: &'a Program,
    /// The constraints that hold with equality, each with its multiplier.
    members: Vec<(usize, f64)>,
    /// For each constraint, the way in which its multiplier can move from the end of its range at
    /// which it stands: 1 or -1. For a member it is 0.
    freedom: Vec<f64>,
    /// For each variable a row: the multiples of the members that add up to that variable alone.
    inverse: Vec<f64>,
    point: Vec<f64>,
    /// For each constraint, an estimate of the square of how much bringing it in disturbs the
    /// multipliers. Violations are compared relative to that (Harris's Devex rule).
    scales: Vec<f64>,
    /// The multiples of the members that add up to the entering constraint.
    rates: Vec<f64>,
    /// How the point moves when the leaving member is relaxed.
    edge: Vec<f64>,
}

impl<'a> Basis<'a> {
    /// Each variable starts where it would be best by itself: at zero or at a limit.
    fn new(program: &'a Program) -> Basis<'a> {
        let variables = program.costs.len();
        let mut basis = Basis {
            program,
            members: Vec::new(),
            freedom: vec![1.0; program.constraints.len()],
            inverse: vec![0.0; variables * variables],
            point: Vec::new(),
            scales: program.constraints.iter().map(|it| it.terms.len() as f64).collect(),
            rates: vec![0.0; variables],
            edge: vec![0.0; variables],
        };
        for (variable, &[zero, low, high]) in program.own.iter().enumerate() {
            let cost = program.costs[variable];
            let excess = cost.abs() - program.constraints[zero].range[1];
            let (member, multiplier) = match excess {
                ..=0.0 => (zero, cost),
                _ if cost > 0.0 => (low, excess),
                _ => (high, excess),
            };
            let sign = program.terms(member)[0].1;
            basis.freedom[zero] = -sign;
            basis.freedom[member] = 0.0;
            basis.members.push((member, multiplier));
            basis.inverse[variable * variables + variable] = sign;
            basis.point.push(sign * program.constraints[member].least);
        }
        basis
    }

    fn most_violated(&self) -> Option<usize> {
        let mut worst = None;
        let mut most = 0.0;
        for (constraint, &freedom) in self.freedom.iter().enumerate() {
            let violation = freedom * self.program.shortfall(constraint, &self.point);
            if violation > VIOLATION && violation * violation > most * self.scales[constraint] {
                worst = Some(constraint);
                most = violation * violation / self.scales[constraint];
            }
        }
        worst
    }

    /// Moves the point back onto the members, from which rounding makes it drift.
    fn correct(&mut self) {
        for (error, &(member, _)) in self.rates.iter_mut().zip(&self.members) {
            *error = self.program.shortfall(member, &self.point);
        }
        for (value, row) in self.point.iter_mut().zip(self.inverse.chunks(self.rates.len())) {
            *value += row.iter().zip(&self.rates).map(|(entry, error)| entry * error).sum::<f64>();
        }
    }

    /// Moves a violated constraint's multiplier as far as the others allow. If nothing ever stops
    /// it, the constraints contradict each other, and this returns false.
    fn pivot(&mut self, entering: usize) -> bool {
        let variables = self.point.len();
        self.rates.fill(0.0);
        for &(variable, coefficient) in self.program.terms(entering) {
            add(&mut self.rates, coefficient, &self.inverse[variable * variables..]);
        }
        let way = self.freedom[entering];
        let [low, high] = self.program.constraints[entering].range;
        let blocker = self.blocker(way).filter(|&(_, step)| step < high - low);
        let step = blocker.map_or(high - low, |(_, step)| step);
        if step.is_infinite() {
            return false;
        }
        for ((_, multiplier), rate) in self.members.iter_mut().zip(&self.rates) {
            *multiplier -= way * step * rate;
        }
        match blocker {
            // It has crossed its whole range: the variable may now have the other sign.
            None => self.freedom[entering] = -way,
            Some((place, _)) => {
                let multiplier = if way > 0.0 { low + step } else { high - step };
                self.freedom[self.members[place].0] = (way * self.rates[place]).signum();
                self.exchange(place, entering, multiplier);
            }
        }
        true
    }

    /// The place of the member whose multiplier first reaches the end of its range, and the step
    /// after which it does. Of those that nearly tie, the one with the largest rate is the safest.
    fn blocker(&self, way: f64) -> Option<(usize, f64)> {
        let moving = || (0..self.rates.len()).filter(|&place| self.rates[place].abs() > NEGLIGIBLE);
        let step = |place: usize, leeway: f64| {
            let (member, multiplier) = self.members[place];
            let [low, high] = self.program.constraints[member].range;
            let rate = way * self.rates[place];
            let room = if rate > 0.0 { multiplier - low } else { high - multiplier };
            (room.max(0.0) + leeway) / rate.abs()
        };
        let longest = moving().map(|place| step(place, LEEWAY)).fold(f64::MAX, f64::min);
        let blockers = moving().filter(|&place| step(place, 0.0) <= longest);
        let safest = blockers.max_by(|&a, &b| self.rates[a].abs().total_cmp(&self.rates[b].abs()));
        safest.map(|place| (place, step(place, 0.0)))
    }

    /// Puts a constraint in the place of a member, and moves the point onto it.
    fn exchange(&mut self, place: usize, entering: usize, multiplier: f64) {
        let rate = self.rates[place];
        for (row, edge) in self.inverse.chunks_mut(self.rates.len()).zip(&mut self.edge) {
            *edge = row[place] / rate;
            if *edge != 0.0 {
                add(row, -*edge, &self.rates);
                row[place] = *edge;
            }
        }
        let shortfall = self.program.shortfall(entering, &self.point);
        add(&mut self.point, shortfall, &self.edge);

        let scale = self.scales[entering];
        for (constraint, own) in self.scales.iter_mut().enumerate() {
            let terms = self.program.terms(constraint).iter();
            let slope: f64 = terms.map(|&(variable, factor)| factor * self.edge[variable]).sum();
            *own = own.max(slope * slope * scale);
        }
        self.scales[self.members[place].0] = (scale / (rate * rate)).max(1.0);
        self.members[place] = (entering, multiplier);
        self.freedom[entering] = 0.0;
    }
}

/// Adds a multiple of one vector to another.
fn add(sum: &mut [f64], factor: f64, vector: &[f64]) {
    for (sum, entry) in sum.iter_mut().zip(vector) {
        *sum += factor * entry;
    }
}
