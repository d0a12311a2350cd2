//! Ctrl-C, `kill` and a closed terminal all ask a program to save what it has and end.

use crate::status::{Status, quit};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Signal {
    /// Ctrl-C.
    Interrupt,
    /// SIGTERM or SIGHUP.
    #[cfg_attr(not(unix), allow(dead_code))]
    Terminate,
}

/// For a program that has nothing to save: a signal gives up its reserved files and ends it.
pub fn quit_on_signal() {
    on_signal(|_| quit(Status::Unfinished));
}

/// Calls `handler`, on a thread of its own, for each signal that was not ignored when the program
/// started. If that cannot be arranged, signals end the program as they would any other.
#[cfg(unix)]
pub(crate) fn on_signal(mut handler: impl FnMut(Signal) + Send + 'static) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;

    let Ok(mut signals) = Signals::new([0; 0]) else { return };
    let handle = signals.handle();
    let listen = move || {
        for signal in signals.forever() {
            handler(if signal == SIGINT { Signal::Interrupt } else { Signal::Terminate });
        }
    };
    if std::thread::Builder::new().spawn(listen).is_ok() {
        // Where the system does not say what is ignored, `nohup` may be in use.
        let ignored = ignored_signals().unwrap_or(1 << (SIGHUP - 1));
        for signal in [SIGINT, SIGTERM, SIGHUP] {
            if ignored >> (signal - 1) & 1 == 0 {
                let _ = handle.add_signal(signal);
            }
        }
    }
}

/// A bit for each ignored signal, from signal 1.
#[cfg(unix)]
fn ignored_signals() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(mask.trim(), 16).ok()
}

#[cfg(not(unix))]
pub(crate) fn on_signal(mut handler: impl FnMut(Signal) + Send + 'static) {
    let _ = ctrlc::set_handler(move || handler(Signal::Interrupt));
}
