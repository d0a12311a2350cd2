//! Running an example program: the one that has the name of the test crate.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;

/// Builds the example if need be, so that a test never runs a stale one.
pub static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    let name = env!("CARGO_CRATE_NAME");
    let args = ["build", "--profile", "test", "--example", name, "--message-format", "json"];
    // From the workspace's root, Cargo chooses the features that `cargo test` did.
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let root = package.ancestors().find(|folder| folder.join("Cargo.lock").exists()).unwrap();
    let built = Command::new(env!("CARGO")).args(args).current_dir(root).output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>();
    messages
        .filter_map(|message| Some(message.ok()?["executable"].as_str()?.into()))
        .last()
        .unwrap()
});

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub fn start(args: &str) -> Child {
    let mut command = Command::new(&*PROGRAM);
    command.args(shlex::split(args).unwrap());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn finish(child: Child) -> Run {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

pub fn run(args: &str, input: &str) -> Run {
    let mut child = start(args);
    // A refusal may come before all the input is read.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    finish(child)
}
