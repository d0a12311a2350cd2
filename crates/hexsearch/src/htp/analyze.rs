//! The commands that solve, and those whose replies HexGui draws on its board.

use gamecore::Budget;
use hexboard::{CellSet, Color, End, Position};
use hexvc::{Analysis, Connection, Connections, Derivation, InferiorCells, Rules};

use super::args::{Args, EDGES, Failure, Reply};
use super::{Engine, limited};
use crate::cell_list::list;

fn name(end: End) -> String {
    let edge = EDGES.iter().find(|&&(edge, _)| End::Edge(edge) == end);
    edge.map_or(end.to_string(), |(_, name)| (*name).to_owned())
}

/// The board, with the named colour to move if there is one.
pub(super) fn asked(engine: &mut Engine, args: Args<'_>) -> Result<Position, Failure> {
    if args.words.is_empty() {
        return Ok(*engine.position());
    }
    let color = args.color()?;
    engine.board.settle(color);
    Ok(engine.board.facing(color))
}

/// The position and the budget of a command that solves.
fn question(engine: &mut Engine, args: Args<'_>) -> Result<(Position, Budget), Failure> {
    Ok((asked(engine, args)?, limited(args.budget, engine.settings.solve_time)))
}

/// The budget of a command that builds connections, while the searcher keeps what it holds.
fn beside_searcher(engine: &mut Engine, args: Args<'_>) -> Budget {
    args.budget.clone().with_memory(engine.make_room(args.budget))
}

pub(super) fn solve(engine: &mut Engine, args: Args<'_>) -> Reply {
    let (position, budget) = question(engine, args)?;
    let winner = engine.player.searcher().solve(&position, &budget).winner();
    // Benzene's word for a search that did not finish is "empty".
    Ok(winner.map_or("empty", Color::name).to_owned())
}

pub(super) fn winning(engine: &mut Engine, args: Args<'_>) -> Reply {
    let (position, budget) = question(engine, args)?;
    let solution = engine.player.searcher().solve_all(&position, &budget);
    solution.stop().map_or(Ok(list(solution.winning_moves())), |stop| Err(stop.into()))
}

/// A game in which each of the winner's moves is proved to keep the win.
pub(super) fn line(engine: &mut Engine, args: Args<'_>) -> Reply {
    let (position, budget) = question(engine, args)?;
    let line = engine.player.searcher().best_line(&position, &budget);
    line.stop().map_or(Ok(list(line.moves().iter().copied())), |stop| Err(stop.into()))
}

pub(super) fn forget(engine: &mut Engine, _: Args<'_>) -> Reply {
    engine.player.searcher().clear();
    Ok(String::new())
}

fn filled_codes(position: &Position, filled: &Position, dead: CellSet) -> String {
    let code = |cell| {
        let kind = if dead.contains(cell) { 'd' } else { 'c' };
        Some(format!("\n{cell} f{kind}{}", &filled.stone_at(cell)?.name()[..1]))
    };
    position.empty().iter().filter_map(code).collect()
}

fn inferior_codes(inferior: &InferiorCells, among: CellSet) -> String {
    let code = |cell| match (inferior.killers(cell), inferior.dominator(cell)) {
        (_, Some(better)) => Some(format!("\n{cell} id[{better}]")),
        (killers, None) if killers.is_empty() => None,
        (killers, None) => Some(format!("\n{cell} iv[{}]", list(killers).replace(' ', "-"))),
    };
    among.iter().filter_map(code).collect()
}

pub(super) fn fill_in(engine: &mut Engine, args: Args<'_>) -> Reply {
    let position = asked(engine, args)?;
    let inferior = InferiorCells::new(&position);
    Ok(filled_codes(&position, inferior.filled(), inferior.dead()))
}

pub(super) fn inferior(engine: &mut Engine, args: Args<'_>) -> Reply {
    let inferior = InferiorCells::new(&asked(engine, args)?);
    Ok(fill_in(engine, args)? + &inferior_codes(&inferior, inferior.filled().empty()))
}

fn analysis(engine: &mut Engine, args: Args<'_>) -> Result<Analysis, Failure> {
    Ok(Analysis::new(&asked(engine, args)?, &Rules::strong(), &beside_searcher(engine, args))?)
}

/// The fill-in, the cells outside the mustplay region, and if asked the inferior moves inside it.
fn considered(engine: &mut Engine, args: Args<'_>, with_inferior: bool) -> Reply {
    let (position, analysis) = (asked(engine, args)?, analysis(engine, args)?);
    let (filled, mustplay) = (analysis.filled(), analysis.mustplay());
    let mut reply = filled_codes(&position, filled, InferiorCells::new(&position).dead());
    let inferior = InferiorCells::new(filled);
    if with_inferior {
        reply += &inferior_codes(&inferior, filled.empty() & mustplay);
    }
    reply.extend((filled.empty() - mustplay).iter().map(|cell| format!("\n{cell} x")));
    Ok(reply)
}

pub(super) fn build(engine: &mut Engine, args: Args<'_>) -> Reply {
    considered(engine, args, true)
}

pub(super) fn mustplay(engine: &mut Engine, args: Args<'_>) -> Reply {
    considered(engine, args, false)
}

/// The named player's connections, with no fill-in, so that they hold on the board as it is drawn.
fn connections(engine: &mut Engine, args: Args<'_>) -> Result<(Connections, Vec<End>), Failure> {
    let budget = beside_searcher(engine, args);
    let position = engine.position();
    let color = args.color()?;
    let ends: Result<_, _> =
        (1..args.words.len()).map(|at| args.end(at, position.size())).collect();
    let ends = ends?;
    Ok((Connections::build(position, color, &Rules::strong(), &budget)?, ends))
}

fn of_kind<'a>(all: &'a Connections, ends: &[End], full: bool) -> Vec<Connection<'a>> {
    if full { all.full(ends[0], ends[1]).collect() } else { all.semi(ends[0], ends[1]).collect() }
}

pub(super) fn between<const FULL: bool>(engine: &mut Engine, args: Args<'_>) -> Reply {
    let (all, ends) = connections(engine, args)?;
    let (color, from, to) = (all.color().name(), name(ends[0]), name(ends[1]));
    let line = |it: &Connection<'_>| {
        let rule = match it.derivation() {
            Derivation::Adjacent => "base",
            Derivation::Or(_) => "or",
            _ => "and",
        };
        let (kind, carrier) = (if FULL { "full" } else { "semi" }, list(it.carrier()));
        format!("\n{color} {from} {to} {kind} {rule} [ {carrier} ] [ ] {}", list(it.key()))
    };
    Ok(of_kind(&all, &ends, FULL).iter().map(line).collect())
}

pub(super) fn connected<const FULL: bool>(engine: &mut Engine, args: Args<'_>) -> Reply {
    let (all, ends) = connections(engine, args)?;
    let from = all.resolve(ends[0]);
    let others = all.iter().filter(|it| it.is_full() == FULL).filter_map(|it| {
        match it.ends().map(|end| all.resolve(end)) {
            [x, other] | [other, x] if x == from => other,
            _ => None,
        }
    });
    let others: std::collections::BTreeSet<End> = others.collect();
    Ok(others.into_iter().map(name).collect::<Vec<_>>().join(" "))
}

fn combine(
    engine: &mut Engine,
    args: Args<'_>,
    full: bool,
    how: fn(CellSet, CellSet) -> CellSet,
) -> Reply {
    let (all, ends) = connections(engine, args)?;
    Ok(list(
        of_kind(&all, &ends, full).iter().map(Connection::carrier).reduce(how).unwrap_or_default(),
    ))
}

pub(super) fn intersection<const FULL: bool>(engine: &mut Engine, args: Args<'_>) -> Reply {
    combine(engine, args, FULL, |a, b| a & b)
}

pub(super) fn union<const FULL: bool>(engine: &mut Engine, args: Args<'_>) -> Reply {
    combine(engine, args, FULL, |a, b| a | b)
}

pub(super) fn group(engine: &mut Engine, args: Args<'_>) -> Reply {
    let group = engine.position().group_at(args.cell(0, engine.board.size())?);
    Ok(list(group.into_iter().flat_map(|group| group.stones())))
}

/// Black's value, and then White's resistance and Black's.
pub(super) fn resistance(engine: &mut Engine, args: Args<'_>) -> Reply {
    let circuit = analysis(engine, args)?.resistance();
    let [black, white] = Color::ALL.map(|color| circuit.resistance(color));
    Ok(format!("res {:.3} rew {white:.3} reb {black:.3}", circuit.value(Color::Black)))
}

pub(super) fn currents(engine: &mut Engine, args: Args<'_>) -> Reply {
    // Here the colour is the owner of the current, and says nothing of a swap.
    let color = args.color()?;
    let position = engine.position().with_to_move(color);
    let budget = beside_searcher(engine, args);
    let circuit = Analysis::new(&position, &Rules::strong(), &budget)?.resistance();
    let pair = |cell| format!("\n{cell} {:.3}", circuit.current_for(color, cell));
    Ok(engine.position().empty().iter().map(pair).collect())
}
