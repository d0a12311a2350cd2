//! The player: how true its chances are, how well it keeps its limits, and how its levels compare.
//!
//! An argument names the part to run: `chances`, `limits` or `levels`. A second gives how many
//! positions in a tenth or games of a pair, and a third the first seed of the positions.

use std::time::{Duration, Instant};

use fastrand::Rng;
use gamecore::{Budget, Game};
use hexboard::{Color, Position, Size};
use hexsearch::play::{Level, Player};
use hexsearch::{Searcher, Solver};

/// The nodes of an estimate, and the most that the solver may take to test it.
const ESTIMATE: u64 = 24;
const PROOF: u64 = 1000;
const MOVE_TIME: Duration = Duration::from_millis(100);

fn board(side: usize) -> Position {
    Position::new(Size::new(side, side).expect("a size within the limit"))
}

/// A game from some random stones, between two players who draw their moves from the network.
fn game(side: usize, seed: u64) -> Vec<Position> {
    let (mut random, mut line) = (Rng::with_seed(seed), vec![board(side)]);
    let mut player = Player::new().with_level(Level::Intermediate).with_seed(seed);
    while let Some(&position) = line.last().filter(|it| it.winner().is_none()) {
        let cell = match line.len() <= side - 3 {
            true => position.empty().iter().nth(random.usize(..position.empty().len())),
            false => player.choose(&position, &Budget::new()).map(|choice| choice.cell()),
        };
        line.extend(cell.map(|cell| position.after(&cell)));
    }
    line
}

/// The positions of games are taken from the end, each with those after two other likely moves, until
/// one is too hard to solve. Each goes to the tenth of its estimate, unless that is full or is a proof.
fn chances(wanted: u32, first_seed: u64) {
    let mut tenths = [(0_u32, 0.0, 0_u32); 10];
    for seed in first_seed.. {
        let mut solver = Searcher::default();
        let mut take = |position: &Position| {
            let guess = Searcher::default().analyse(position, &Budget::new().with_nodes(ESTIMATE));
            let Some(chance) = guess.chance().filter(|_| guess.winner().is_none()) else {
                return Some(Vec::new());
            };
            let mover = position.to_move();
            let chance = if mover == Color::Black { chance } else { 1.0 - chance };
            let (count, sum, wins) = &mut tenths[(10.0 * chance) as usize];
            if *count < wanted {
                let winner = solver.solve(position, &Budget::new().with_nodes(PROOF)).winner()?;
                (*count, *sum, *wins) =
                    (*count + 1, *sum + chance, *wins + u32::from(winner == mover));
            }
            Some(guess.candidates().iter().map(|it| position.after(&it.cell())).collect())
        };
        let line = game(7 + seed as usize % 5, seed);
        let _ = line.array_windows().rev().try_for_each(|[position, next]| {
            let others = take(position)?.into_iter().filter(|other| other != next);
            others.take(2).try_for_each(|other| take(&other).map(drop))
        });
        if tenths.iter().all(|tenth| tenth.0 == wanted) {
            println!("{} games\n", seed + 1 - first_seed);
            break;
        }
    }
    println!("| the mover's chance | positions | mean estimate | won |\n|---|---|---|---|");
    for (tenth, (count, sum, wins)) in tenths.into_iter().enumerate() {
        let [said, won] = [sum, wins.into()].map(|total| 100.0 * total / f64::from(count));
        println!("| {} to {}% | {count} | {said:.0}% | {won:.0}% |", 10 * tenth, 10 * tenth + 10);
    }
}

/// The most memory that the process has had, in MiB. Only Linux says.
fn peak_memory() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))?;
    Some(kib.trim().parse::<u64>().ok()? >> 10)
}

/// One player takes both sides of a whole game on each size, on all cores.
fn limits() {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    println!(
        "| board | moves | nodes a second | longest move | peak so far |\n|---|---|---|---|---|"
    );
    for side in 1..=19 {
        let mut player = Player::new().with_solver(Solver::new().with_threads(threads));
        let (mut position, mut times, mut nodes) = (board(side), Vec::new(), 0);
        while position.winner().is_none() {
            let started = Instant::now();
            let choice = player.choose(&position, &Budget::new().with_time(MOVE_TIME));
            times.push(started.elapsed());
            let choice = choice.expect("the game is not over");
            (position, nodes) = (position.after(&choice.cell()), nodes + choice.nodes());
        }
        let rate = nodes as f64 / times.iter().sum::<Duration>().as_secs_f64();
        let longest = times.iter().max().map_or(0, Duration::as_millis);
        let peak = peak_memory().map_or("unknown".to_owned(), |peak| format!("{peak} MiB"));
        println!("| {side}x{side} | {} | {rate:.0} | {longest} ms | {peak} |", times.len());
    }
}

/// Each level plays the one below on 9x9, with either colour, from each of the first cells.
fn levels(games: u64) {
    println!("| level | against | games won |\n|---|---|---|");
    for &[lower, higher] in Level::ALL.array_windows() {
        let wins = |&seed: &u64| {
            let color = Color::ALL[seed as usize % 2];
            let first = board(9).empty().iter().nth(seed as usize / 2 % 81);
            let mut position = first.iter().fold(board(9), |empty, cell| empty.after(cell));
            let mut players =
                [lower, higher].map(|it| Player::new().with_level(it).with_seed(seed));
            let budget = Budget::new().with_nodes(300);
            while let Some(choice) =
                players[usize::from(position.to_move() == color)].choose(&position, &budget)
            {
                position = position.after(&choice.cell());
            }
            position.winner() == Some(color)
        };
        println!("| {higher} | {lower} | {} of {games} |", (0..games).filter(wins).count());
    }
}

fn main() {
    let mut args = std::env::args().skip(1).filter(|arg| arg != "--bench");
    let part = args.next();
    let mut numbers = args.map(|it| it.parse::<u32>().expect("a number"));
    let (count, first_seed) = (numbers.next(), numbers.next().unwrap_or(0));
    let runs = |name: &str| part.as_ref().is_none_or(|part| part == name);
    if runs("limits") {
        limits();
    }
    if runs("chances") {
        chances(count.unwrap_or(120), first_seed.into());
    }
    if runs("levels") {
        levels(count.unwrap_or(30).into());
    }
}
