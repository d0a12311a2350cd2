//! Every command: its name, its arguments, its entry in HexGui's menu, and what carries it out.

use super::args::{Args, Failure, Reply};
use super::{Engine, analyze, estimates, game, settings};

/// The name; the arguments, with optional ones in brackets; the menu's `type/Label/wildcards`.
type Command = (&'static str, &'static str, &'static str, fn(&mut Engine, Args<'_>) -> Reply);

#[rustfmt::skip]
const COMMANDS: &[Command] = &[
    ("protocol_version", "", "", |_, _| Ok("2".into())),
    ("name", "", "", |_, _| Ok(env!("CARGO_PKG_NAME").into())),
    ("version", "", "", |_, _| Ok(env!("CARGO_PKG_VERSION").into())),
    ("known_command", "NAME", "", |_, args| Ok(find(args.words[0]).is_some().to_string())),
    ("list_commands", "", "", |_, _| Ok(COMMANDS.iter().map(|it| format!("{}\n", it.0)).collect())),
    ("hexgui-analyze_commands", "", "", |engine, _| { engine.settings.has_gui = true; Ok(menu()) }),
    ("gogui-interrupt", "", "", nothing),
    ("quit", "", "", |engine, _| { engine.finished = true; Ok(String::new()) }),

    ("boardsize", "COLS [ROWS]", "", game::boardsize),
    ("clear_board", "", "", game::clear_board),
    ("play", "COLOUR MOVE", "", game::play),
    ("play-game", "[MOVE...]", "", game::play_game),
    ("undo", "", "", game::undo),
    ("loadsgf", "FILE [MOVES]", "", game::load),
    ("genmove", "COLOUR", "", game::genmove),
    ("reg_genmove", "COLOUR", "var/Suggest Move/%m", game::suggest),
    ("showboard", "", "string/Show Board/", |engine, _| Ok(format!("\n{}", engine.position()))),
    ("all_legal_moves", "[COLOUR]", "plist/All Legal Moves/%m", game::legal_moves),
    ("final_score", "", "string/Final Score/", game::final_score),

    ("time_left", "[COLOUR] [SECONDS] [STONES]", "", settings::time_left),
    ("param_game", "[NAME] [VALUE]", "param/Game Settings/", settings::game),
    ("param_wolve", "[NAME] [VALUE]", "param/Player Settings/", settings::player),
    ("param_mohex", "[NAME] [VALUE]", "", settings::player),
    ("param_dfpn", "[NAME] [VALUE]", "param/Solver Settings/", settings::solver),
    ("param_player", "[NAME] [VALUE]", "", settings::player),
    ("param_dfs", "[NAME] [VALUE]", "", settings::solver),
    ("param_dfpn_db", "[NAME] [VALUE]", "", settings::foreign),
    ("param_dfs_db", "[NAME] [VALUE]", "", settings::foreign),
    ("param_book", "[NAME] [VALUE]", "", settings::foreign),
    ("param_mohex_policy", "[NAME] [VALUE]", "", settings::foreign),
    ("param_player_board", "[NAME] [VALUE]", "", settings::foreign),
    ("param_player_ice", "[NAME] [VALUE]", "", settings::foreign),
    ("param_player_vc", "[NAME] [VALUE]", "", settings::foreign),
    ("param_solver_board", "[NAME] [VALUE]", "", settings::foreign),
    ("param_solver_ice", "[NAME] [VALUE]", "", settings::foreign),
    ("param_solver_vc", "[NAME] [VALUE]", "", settings::foreign),
    ("set_random_seed", "SEED", "", settings::seed),

    ("eval-candidates", "[COLOUR]", "pspairs/Candidates/%m", estimates::candidates),
    ("eval-line", "[COLOUR]", "var/Expected Line/%m", estimates::expected_line),
    ("eval-chances", "[COLOUR]", "string/Chances/%m", estimates::chances),

    ("dfpn-solve-state", "[COLOUR]", "string/Solve/%m", analyze::solve),
    ("dfs-solve-state", "[COLOUR]", "", analyze::solve),
    ("dfpn-solver-find-winning", "[COLOUR]", "plist/Winning Moves/%m", analyze::winning),
    ("dfs-solver-find-winning", "[COLOUR]", "", analyze::winning),
    ("dfpn-get-pv", "[COLOUR]", "var/Winning Line/%m", analyze::line),
    ("dfpn-clear-tt", "", "", analyze::forget),
    ("dfs-clear-tt", "", "", analyze::forget),
    ("wolve-clear-hash", "", "", analyze::forget),

    ("vc-build", "COLOUR", "inferior/Moves To Consider/%m", analyze::build),
    ("vc-get-mustplay", "COLOUR", "inferior/Mustplay/%m", analyze::mustplay),
    ("vc-between-cells-full", "COLOUR FROM TO", "vc/Full Connections/%c %P", analyze::between::<true>),
    ("vc-between-cells-semi", "COLOUR FROM TO", "vc/Semi-Connections/%c %P", analyze::between::<false>),
    ("vc-connected-to-full", "COLOUR FROM", "plist/Fully Connected To/%c %p", analyze::connected::<true>),
    ("vc-connected-to-semi", "COLOUR FROM", "plist/Semi-Connected To/%c %p", analyze::connected::<false>),
    ("vc-intersection-full", "COLOUR FROM TO", "plist/Full Intersection/%c %P", analyze::intersection::<true>),
    ("vc-intersection-semi", "COLOUR FROM TO", "plist/Semi Intersection/%c %P", analyze::intersection::<false>),
    ("vc-union-full", "COLOUR FROM TO", "plist/Full Union/%c %P", analyze::union::<true>),
    ("vc-union-semi", "COLOUR FROM TO", "plist/Semi Union/%c %P", analyze::union::<false>),
    ("compute-inferior", "COLOUR", "inferior/Inferior Cells/%m", analyze::inferior),
    ("compute-fillin", "COLOUR", "inferior/Fill-In/%m", analyze::fill_in),
    ("group-get", "CELL", "group/Group/%p", analyze::group),
    ("eval-resist", "[COLOUR]", "string/Resistance/%m", analyze::resistance),
    ("eval-resist-cells", "COLOUR", "pspairs/Currents/%c", analyze::currents),
];

fn nothing(_: &mut Engine, _: Args<'_>) -> Reply {
    Ok(String::new())
}

fn find(name: &str) -> Option<&'static Command> {
    COMMANDS.iter().find(|command| command.0.eq_ignore_ascii_case(name))
}

fn menu() -> String {
    let entries = COMMANDS.iter().filter_map(|(name, _, entry, _)| {
        let (heading, wildcards) = entry.rsplit_once('/')?;
        Some(format!("{heading}/{name} {wildcards}").trim_end().to_owned() + "\n")
    });
    entries.collect()
}

pub(super) fn run(engine: &mut Engine, name: &str, args: Args<'_>) -> Reply {
    let (_, usage, _, work) = find(name).ok_or("unknown command")?;
    let least = usage.split_whitespace().filter(|word| !word.starts_with('[')).count();
    let most = if usage.contains("...") { usize::MAX } else { usage.split_whitespace().count() };
    if !(least..=most).contains(&args.words.len()) {
        return Err(Failure(format!("usage: {name} {usage}")));
    }
    // An analysis settles how a swap is read, but not if it fails.
    let before = engine.board.last_turn();
    work(engine, args).inspect_err(|_| engine.board.restore(before))
}
