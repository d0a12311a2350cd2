//! Clocks and parameters. A limit of 0 is no limit.

use std::time::Duration;

use super::Engine;
use super::args::{Args, Failure, Reply};
use crate::play::{Level, UnknownLevel};

/// Benzene's parameters that tune its own methods, tables or displays. Scripts may set them, to no
/// effect. A name that is not here is refused, since it may be a limit that was misspelt.
#[rustfmt::skip]
const IGNORED: &[&str] = &[
    // Displays.
    "use_guifx", "guifx_deep_bounds", "livegfx_interval", "update_depth",
    // Tables, files and threads.
    "tt_size", "tt_bits", "max_memory", "max_nodes", "fillin_map_bits", "use_cache_book",
    "db_bak_filename", "db_bak_start", "db_bak_period",
    "tt_bak_filename", "tt_bak_start", "tt_bak_period",
    "threads", "num_threads", "thread_work", "lock_free", "virtual_loss", "use_parallel_solver",
    // The use of time.
    "ponder", "use_time_management", "use_early_abort", "time_control_override", "panic_time",
    "extend_unstable_search",
    // The solvers.
    "epsilon", "widening_base", "widening_factor", "backup_ice_info", "shrink_proofs",
    "use_decompositions", "move_ordering", "propagate_backwards",
    // Wolve's search.
    "ply_width", "specific_ply_widths", "max_depth", "min_depth", "search_singleton",
    // MoHex's search.
    "lazy_delete", "perform_pre_search", "prior_pruning", "use_rave", "use_root_data",
    "randomize_rave_frequency", "reuse_subtree", "bias_term", "uct_bias_constant",
    "expand_threshold", "knowledge_threshold", "first_play_urgency", "move_select",
    "number_playouts_per_visit", "progressive_bias", "vcm_gamma", "rave_weight_final",
    "rave_weight_initial", "weight_rave_updates", "playout_global_gamma_cap",
];

/// What the parameters and `time_left` have set.
#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    pub allow_swap: bool,
    /// Whether a swap of pieces is answered as `swap`.
    pub on_little_golem: bool,
    /// Whether a GUI has asked for its menu, and whether HexGui is to draw the thinking.
    pub has_gui: bool,
    pub live_graphics: bool,
    pub move_time: Option<Duration>,
    pub move_nodes: Option<u64>,
    pub solve_time: Option<Duration>,
    pub game_time: Option<Duration>,
    pub clocks: [Option<Duration>; 2],
}

fn shown(time: Option<Duration>) -> f64 {
    time.unwrap_or_default().as_secs_f64()
}

/// The name of the parameter to set, in lower case. With none, the parameters are to be listed.
fn name(args: Args<'_>) -> Result<Option<String>, Failure> {
    match args.words {
        [] => Ok(None),
        [_] => Err("a value must follow the parameter's name".into()),
        [name, ..] => Ok(Some(name.to_ascii_lowercase())),
    }
}

fn limit(args: Args<'_>) -> Result<Option<Duration>, Failure> {
    Ok(Some(args.seconds(1)?).filter(|time| !time.is_zero()))
}

fn ignore(name: &str, args: Args<'_>) -> Result<(), Failure> {
    if IGNORED.contains(&name) {
        Ok(())
    } else {
        Err(args.refuse(0, "a parameter of this command"))
    }
}

pub(super) fn game(engine: &mut Engine, args: Args<'_>) -> Reply {
    let settings = &mut engine.settings;
    match name(args)?.as_deref() {
        None => {
            return Ok(format!(
                "\n[bool] allow_swap {}\n[bool] on_little_golem {}\n[string] game_time {}",
                u8::from(settings.allow_swap),
                u8::from(settings.on_little_golem),
                shown(settings.game_time),
            ));
        }
        Some("allow_swap") => settings.allow_swap = args.switch(1)?,
        Some("on_little_golem") => settings.on_little_golem = args.switch(1)?,
        Some("game_time") => {
            settings.game_time = limit(args)?;
            settings.clocks = [settings.game_time; 2];
        }
        Some(other) => ignore(other, args)?,
    }
    Ok(String::new())
}

pub(super) fn player(engine: &mut Engine, args: Args<'_>) -> Reply {
    let settings = &mut engine.settings;
    match name(args)?.as_deref() {
        None => {
            let time = shown(settings.move_time);
            let nodes = settings.move_nodes.unwrap_or_default();
            let (live, level) = (u8::from(settings.live_graphics), engine.player.level());
            let levels: String = Level::ALL.iter().map(|level| format!("/{level}")).collect();
            return Ok(format!(
                "\n[string] max_time {time}\n[string] max_games {nodes}\n[bool] use_livegfx {live}\
                 \n[list{levels}] level {level}"
            ));
        }
        Some("use_livegfx") => settings.live_graphics = args.switch(1)?,
        Some("level") => {
            let level =
                args.words[1].parse().map_err(|it: UnknownLevel| Failure(it.to_string()))?;
            engine.player = std::mem::take(&mut engine.player).with_level(level);
        }
        Some("max_time") => settings.move_time = limit(args)?,
        Some("max_games") => {
            settings.move_nodes = Some(args.number(1)? as u64).filter(|&nodes| nodes > 0);
        }
        Some(other) => ignore(other, args)?,
    }
    Ok(String::new())
}

pub(super) fn solver(engine: &mut Engine, args: Args<'_>) -> Reply {
    let settings = &mut engine.settings;
    match name(args)?.as_deref() {
        None => return Ok(format!("\n[string] timelimit {}", shown(settings.solve_time))),
        Some("timelimit") => settings.solve_time = limit(args)?,
        Some(other) => ignore(other, args)?,
    }
    Ok(String::new())
}

/// Benzene takes -1 for a seed from the clock. Here it is a seed like any other.
pub(super) fn seed(engine: &mut Engine, args: Args<'_>) -> Reply {
    let seed: i128 = args.words[0].parse().map_err(|_| args.refuse(0, "a whole number"))?;
    engine.player = std::mem::take(&mut engine.player).with_seed(seed as u64);
    Ok(String::new())
}

/// A command whose every parameter tunes a part of Benzene that has no counterpart here.
pub(super) fn foreign(_: &mut Engine, args: Args<'_>) -> Reply {
    name(args).map(|_| String::new())
}

pub(super) fn time_left(engine: &mut Engine, args: Args<'_>) -> Reply {
    let [black, white] = engine.settings.clocks.map(shown);
    match args.words.len() {
        0 => Ok(format!("Black: {black}, White: {white}")),
        1 => Ok([black, white][args.color()? as usize].to_string()),
        _ => {
            engine.settings.clocks[args.color()? as usize] = Some(args.seconds(1)?);
            Ok(String::new())
        }
    }
}
