//! `hex htp` over pipes. The replies are held to the grammar that HexGui's parsers accept.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout};

use hexboard::{Cell, CellSet, Color, Position};

use crate::run;

struct Gui(Child, BufReader<ChildStdout>);

impl Gui {
    fn start(flags: &str) -> Gui {
        let mut child = run::start(&format!("htp {flags}"));
        let replies = BufReader::new(child.stdout.take().unwrap());
        Gui(child, replies)
    }

    fn send(&mut self, line: &str) {
        writeln!(self.0.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    /// HexGui reads up to the first empty line, and looks at the first character.
    fn reply(&mut self) -> Result<String, String> {
        let mut text = String::new();
        while !text.ends_with("\n\n") {
            assert!(self.1.read_line(&mut text).unwrap() > 0, "the engine has gone");
        }
        match text.split_at(1) {
            ("=", rest) => Ok(rest.trim().to_owned()),
            ("?", rest) => Err(rest.trim().to_owned()),
            _ => panic!("{text}"),
        }
    }

    fn ask(&mut self, line: &str) -> Result<String, String> {
        self.send(line);
        self.reply()
    }

    fn ok(&mut self, line: &str) -> String {
        self.ask(line).unwrap_or_else(|error| panic!("{line}: {error}"))
    }

    fn quit(mut self) {
        self.ok("quit");
        assert!(self.0.wait().unwrap().success());
    }
}

fn is_point(word: &str) -> bool {
    word.parse::<Cell>().is_ok() || ["north", "south", "east", "west"].contains(&word)
}

fn is_inferior_code(code: &str) -> bool {
    let arrows =
        ["iv[", "ir[", "id["].iter().find_map(|it| code.strip_prefix(it)?.strip_suffix(']'));
    ["x", "fdb", "fdw", "fcb", "fcw"].contains(&code)
        || arrows.is_some_and(|it| it.split('-').all(is_point))
}

fn are_connections(mut words: &[&str]) -> bool {
    while let ["black" | "white", from, to, kind @ ("full" | "semi"), _rule, "[", rest @ ..] = words
    {
        let (carrier, rest) = rest.split_at(rest.iter().take_while(|it| is_point(it)).count());
        words = match (*kind, rest) {
            ("full", ["]", "[", "]", rest @ ..]) => rest,
            ("semi", ["]", "[", "]", key, rest @ ..]) if carrier.contains(key) => rest,
            _ => return false,
        };
        if !is_point(from) || !is_point(to) {
            return false;
        }
    }
    words.is_empty()
}

#[test]
fn a_whole_game_is_played_with_a_swap_and_taken_back() {
    let mut gui = Gui::start("--time 0.05");
    for line in [
        "name",
        "version",
        "boardsize 8 8",
        "clear_board",
        "param_game allow_swap 1",
        "play black d5",
    ] {
        gui.ok(line);
    }
    assert_eq!(gui.ok("genmove white"), "swap-pieces");
    let mut position: Position = gui.ok("showboard").parse().unwrap();
    assert_eq!(position.stones(Color::White).to_string(), "e4");
    let mut turns = 2;
    while position.winner().is_none() {
        position
            .play(gui.ok(&format!("genmove {}", position.to_move().name())).parse().unwrap())
            .unwrap();
        turns += 1;
    }
    assert_eq!(gui.ok("showboard").parse(), Ok(position));
    assert_eq!(gui.ok("final_score"), ["B+", "W+"][position.winner().unwrap() as usize]);
    assert_eq!(gui.ok("genmove b"), "resign");
    (0..turns).for_each(|_| drop(gui.ok("undo")));
    assert_eq!(gui.ask("undo"), Err("cannot undo".into()));
    gui.quit();
}

#[test]
fn every_analyze_command_replies_as_its_type_demands() {
    let mut gui = Gui::start("");
    gui.ok("boardsize 6 6");
    gui.ok("play-game c2 b4 e4 d4");
    for entry in gui.ok("hexgui-analyze_commands").lines() {
        let [kind, _label, command] = entry.split('/').collect::<Vec<_>>()[..] else {
            panic!("{entry}")
        };
        let wildcards = [("%m", "black"), ("%c", "black"), ("%p", "e4"), ("%P", "e4 south")];
        let reply = gui
            .ok(&wildcards.iter().fold(command.to_owned(), |it, (from, to)| it.replace(from, to)));
        let words: Vec<&str> = reply.split_whitespace().collect();
        let pairs = |second: fn(&str) -> bool| {
            words.chunks(2).all(|it| it.len() == 2 && is_point(it[0]) && second(it[1]))
        };
        let parses = match kind {
            "plist" | "group" | "var" => words.iter().all(|it| is_point(it)),
            "pspairs" => pairs(|label| {
                ["win", "loss"].contains(&label)
                    || label.trim_end_matches('%').parse::<f64>().is_ok()
            }),
            "inferior" => pairs(is_inferior_code),
            "vc" => are_connections(&words),
            "param" => reply.lines().all(|it| it.starts_with('[') && it.split(' ').count() == 3),
            "string" => !reply.is_empty(),
            _ => false,
        };
        assert!(parses && (kind == "plist" || !words.is_empty()), "{entry}\n{reply}");
    }
    assert!(gui.ok("compute-fillin white").contains("c1 fcb"));
    assert!(gui.ok("vc-between-cells-full b c2 north").contains("[ c1 d1 ]"));
    gui.quit();
}

#[test]
fn a_script_for_benzene_solves_a_puzzle() {
    let mut gui = Gui::start("");
    let script = "boardsize 5 5,play b a2,play b e4,play w b2,play w c3,param_dfpn use_guifx 1,dfpn-clear-tt";
    script.split(',').for_each(|line| drop(gui.ok(line)));
    assert_eq!(gui.ok("dfpn-solve-state black"), "black");
    assert_eq!(gui.ok("dfpn-solve-state white"), "white");
    assert_eq!(gui.ok("dfpn-solver-find-winning black").parse::<CellSet>(), "a3".parse());
    assert!(gui.ok("dfpn-get-pv black").starts_with("a3 "));
    gui.ok("play-game a2 swap-pieces");
    gui.ok("play w b1");
    assert_eq!(gui.ok("showboard").parse::<Position>(), ".O.../X..../...../...../.....".parse());
    gui.quit();
}

#[test]
fn what_one_command_solves_is_kept_for_the_next() {
    // Each command gets too few nodes, so only a search that goes on can finish.
    let mut gui = Gui::start("--nodes 10 --threads 1");
    gui.ok("boardsize 6");
    assert!(gui.ask("dfpn-solver-find-winning black").is_err());
    let found = (0..2000).find_map(|_| gui.ask("dfpn-solver-find-winning black").ok()).unwrap();
    assert_eq!(found.parse::<CellSet>().unwrap().len(), 24);
    gui.ok("clear_board");
    assert_eq!(gui.ok("dfpn-solver-find-winning black"), found);
    gui.ok("dfpn-clear-tt");
    assert!(gui.ask("dfpn-solver-find-winning black").is_err());
    gui.quit();
}

#[test]
fn a_swap_is_read_as_the_next_player_to_move_shows() {
    let mut gui = Gui::start("--nodes 5000");
    let sides: Position = "... / .X. / ... / White to move".parse().unwrap();
    let pieces: Position = "... / .O. / ... / Black to move".parse().unwrap();
    ["boardsize 3", "play b b2", "play w swap-pieces"].iter().for_each(|line| drop(gui.ok(line)));
    for (mover, winner, board) in [("w", "black", sides), ("b", "white", pieces)] {
        assert_eq!(gui.ok(&format!("dfpn-solve-state {mover}")), winner);
        assert_eq!(gui.ok("showboard").parse(), Ok(board));
    }
    assert!(gui.ask("play w b2").is_err());
    assert_eq!(gui.ok("showboard").parse(), Ok(pieces));
    ["play w a1", "undo"].iter().for_each(|line| drop(gui.ok(line)));
    assert_eq!(gui.ok("showboard").parse(), Ok(sides));

    // A board that is not square has no swap of pieces.
    ["boardsize 3 2", "play b b1", "play w swap-pieces"].iter().for_each(|line| drop(gui.ok(line)));
    assert_eq!(gui.ok("showboard").parse::<Position>(), ".X./...".parse());
    // HexGui takes back the engine's swap of sides without telling it.
    ["undo", "param_game allow_swap 1"].iter().for_each(|line| drop(gui.ok(line)));
    assert_eq!(gui.ok("genmove w"), "swap-sides");
    ["undo", "play b a1"].iter().for_each(|line| drop(gui.ok(line)));
    assert_eq!(gui.ok("showboard").parse::<Position>(), "X../...".parse());
    gui.quit();
}

#[test]
fn a_loaded_swap_means_what_its_file_means() {
    let mut gui = Gui::start("");
    let file = tempfile::NamedTempFile::new().unwrap();
    for (sgf, next, board) in [
        ("(;AP[HexGui:0.10]SZ[2];B[a2];W[swap-pieces])", "play w a1", "OO/../Black to move"),
        ("(;AP[HexGui:0.9]SZ[2];B[a2];W[swap-pieces])", "play w a1", "O./X./Black to move"),
        ("(;SZ[2]AB[a2])", "play w swap-pieces", ".O/../Black to move"),
    ] {
        std::fs::write(&file, sgf).unwrap();
        gui.ok(&format!("loadsgf \"{}\"", file.path().display()));
        gui.ok(next);
        assert_eq!(gui.ok("showboard").parse::<Position>(), board.parse(), "{sgf}");
    }
    gui.quit();
}

#[test]
fn benzenes_parameters_are_accepted_and_a_misspelt_limit_is_not() {
    let mut gui = Gui::start("");
    for line in [
        "param_mohex use_livegfx 1",
        "param_mohex knowledge_threshold 256",
        "param_wolve specific_ply_widths \"20 20\"",
        "param_dfs use_guifx 1",
        "param_solver_ice find_permanently_inferior 0",
        "PARAM_MOHEX MAX_GAMES 30",
    ] {
        gui.ok(line);
    }
    assert!(gui.ok("param_mohex").contains("max_games 30"));
    assert!(gui.ask("param_mohex max_tim 5").unwrap_err().contains("not a parameter"));
    gui.quit();
}

#[test]
fn a_script_may_have_any_encoding_and_line_ends() {
    let script = "\u{feff}boardsize 2\rplay B A1\r\nall_legal_moves\r";
    let utf16: Vec<u8> = script.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [script.as_bytes(), &utf16] {
        let mut child = run::start("htp");
        child.stdin.take().unwrap().write_all(bytes).unwrap();
        assert_eq!(run::finish(child).out, "= \n\n= \n\n= b1 a2 b2\n\n");
    }
}

#[test]
fn a_bad_command_or_an_interrupt_leaves_the_engine_running() {
    let mut gui = Gui::start("");
    for (line, cause) in [
        ("frobnicate", "unknown command"),
        ("play black", "usage: play COLOUR MOVE"),
        ("play green a1", "not a colour"),
        ("play black z99", "not a cell"),
        ("boardsize 40 40", "from 1 to 19"),
        ("param_wolve max_time soon", "seconds"),
        ("loadsgf no-such-file", "cannot load"),
        (&"x".repeat(200_000), "64 KiB"),
    ] {
        assert!(gui.ask(line).unwrap_err().contains(cause), "{cause}");
    }
    gui.send("dfpn-solve-state black\n# interrupt");
    assert_eq!(gui.reply().unwrap(), "empty");
    gui.ok("param_dfpn timelimit 0.05");
    assert_eq!(gui.ask("dfpn-solver-find-winning black"), Err("unknown: out of time".into()));
    assert_eq!(gui.ok("\n# a comment\n7 protocol_version # another\r"), "7 2");
    gui.quit();
}

#[test]
fn thinking_is_shown_only_to_those_who_ask_and_a_fixed_effort_repeats() {
    let think = |flags: &str, setup: &str| {
        run::run(
            &format!("htp {flags}"),
            &format!("{setup}\nplay b c3\ngenmove w\neval-candidates\n"),
        )
    };
    let plain = think("--time 0.25", "");
    assert!(plain.err.is_empty() && !plain.out.contains("gogui-gfx") && plain.out.contains('%'));
    let drawn = think("--time 0.5 --live", "hexgui-analyze_commands");
    assert!(drawn.err.starts_with("Thinking") && drawn.out.contains("\n\ngogui-gfx:\nuct\nVAR W "));

    let [first, second] =
        [1, 2].map(|it| think(&format!("--threads {it}"), "param_mohex max_games 40").out);
    assert_eq!(first, second);
    assert!(think("--nodes 5", "param_player level 9").out.starts_with("? write beginner"));
    assert!(think("--nodes 5 --level 2", "param_wolve").out.contains("level novice"));
}
