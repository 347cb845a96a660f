//! Runs the `hashlife` command in a folder of its own.

use std::fs;
use std::io::Read;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use hashlife::Pattern;
use tempfile::TempDir;

use crate::common::random_cells;

/// The command under test: the one that cargo has just built, unless `HASHLIFE` names another.
fn binary() -> PathBuf {
    std::env::var_os("HASHLIFE").map_or(env!("CARGO_BIN_EXE_hashlife").into(), PathBuf::from)
}

pub struct Shell(TempDir);

/// How a command ended.
#[derive(Debug)]
pub struct Ended {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// A command that is still running. Dropping it kills it.
pub struct Running(pub Child);

impl Shell {
    /// The folder starts with the Gosper gun in `gun.rle`.
    pub fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        shell.write("gun.rle", include_str!("../../../patterns/gosper.rle"));
        shell
    }

    /// Runs the command with these blank-separated arguments. It needs no `sh`.
    pub fn hashlife(&self, arguments: &str) -> Ended {
        let mut command = self.direct(arguments.split_whitespace());
        command.output().unwrap().into()
    }

    /// Starts what [`Self::hashlife`] runs.
    pub fn start_hashlife(&self, arguments: &str) -> Running {
        Running(self.direct(arguments.split_whitespace()).spawn().unwrap())
    }

    pub fn direct<'a>(&self, arguments: impl Iterator<Item = &'a str>) -> Command {
        let mut command = Command::new(binary());
        command.current_dir(&self.0).args(arguments);
        command
    }

    /// Runs a line of `sh`, in which `hashlife` is the command under test.
    pub fn run(&self, line: &str) -> Ended {
        self.command(line).output().unwrap().into()
    }

    /// Starts one command, whose standard input stays open and silent.
    pub fn start(&self, line: &str) -> Running {
        let mut command = self.command(&format!("exec {line}"));
        Running(command.stdin(Stdio::piped()).spawn().unwrap())
    }

    pub fn command(&self, line: &str) -> Command {
        let binary = binary();
        let folder = binary.parent().unwrap().display();
        let mut command = Command::new("sh");
        command
            .args(["-c", line])
            .env(
                "PATH",
                format!("{folder}:{}", std::env::var("PATH").unwrap()),
            )
            .current_dir(&self.0)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        // Tests that run as a background job or under `nohup` would pass these on as ignored.
        #[cfg(unix)]
        #[allow(unsafe_code)]
        // SAFETY: `signal` may be called between a fork and an exec.
        unsafe {
            std::os::unix::process::CommandExt::pre_exec(&mut command, || {
                for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT] {
                    libc::signal(signal, libc::SIG_DFL);
                }
                Ok(())
            })
        };
        command
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn load(&self, name: &str) -> Pattern {
        Pattern::load(self.path(name)).unwrap()
    }

    /// Saves a random square as `soup.rle`, under a rule in which it never settles.
    pub fn add_soup(&self, side: i64) -> Pattern {
        let cells = random_cells(&mut fastrand::Rng::with_seed(1), 0, 0, side, side, 0.4);
        let soup = Pattern::from_cells(cells).unwrap();
        let soup = soup.with_rule("B34/S34".parse().unwrap()).unwrap();
        soup.save(self.path("soup.rle")).unwrap();
        soup
    }

    /// The names in the folder, in order.
    pub fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }
}

impl Running {
    pub fn signal(&self, name: &str) {
        let line = format!("kill -{name} {}", self.0.id());
        let status = Command::new("sh").args(["-c", &line]).status();
        assert!(status.unwrap().success());
    }

    pub fn has_ended(&mut self) -> bool {
        self.0.try_wait().unwrap().is_some()
    }

    /// Whether the command has set a handler for the signal with this number.
    #[cfg(target_os = "linux")]
    pub fn catches(&self, signal: i32) -> bool {
        let is_ours = self.status("Name:") == "hashlife";
        is_ours
            && u64::from_str_radix(&self.status("SigCgt:"), 16).unwrap() >> (signal - 1) & 1 == 1
    }

    /// A field of the process's status, or nothing once that has gone.
    #[cfg(target_os = "linux")]
    pub fn status(&self, field: &str) -> String {
        let status = fs::read_to_string(format!("/proc/{}/status", self.0.id()));
        let status = status.unwrap_or_default();
        let value = status.lines().find_map(|line| line.strip_prefix(field));
        value.unwrap_or_default().trim().into()
    }

    /// Waits for the end. The command must print less than a pipe holds.
    pub fn wait(mut self) -> Ended {
        wait_until(|| self.has_ended());
        let text = |pipe: Option<&mut dyn Read>| {
            pipe.map_or(String::new(), |pipe| std::io::read_to_string(pipe).unwrap())
        };
        Ended {
            status: self.0.wait().unwrap().code(),
            stdout: text(self.0.stdout.as_mut().map(|pipe| pipe as _)),
            stderr: text(self.0.stderr.as_mut().map(|pipe| pipe as _)),
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Ended {
    /// The standard output of a command that succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.stdout
    }

    /// The JSON of a command that succeeded.
    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    /// Checks for this status, no result, and a single line that has `words` in it.
    #[track_caller]
    pub fn fails(&self, status: i32, words: &str) {
        assert_eq!(self.status, Some(status), "{self:?}");
        assert_eq!(self.stdout, "");
        assert_eq!(self.stderr.lines().count(), 1, "{self:?}");
        assert!(self.stderr.contains(words), "no {words:?} in {self:?}");
    }
}

impl From<Output> for Ended {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

/// The deadline only turns a hang into a failure.
#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !condition() {
        assert!(Instant::now() < deadline, "still waiting");
        std::thread::sleep(Duration::from_micros(200));
    }
}
