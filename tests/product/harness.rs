//! A scratch site, and the binary run on it.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

/// Only a hang should ever reach this.
pub const PATIENCE: Duration = Duration::from_secs(60);
pub const RUNAWAY: &str =
    "```starlark\nfor i in range(2000000000):\n    for j in range(2000000000):\n        pass\n```\n";

pub struct Site(tempfile::TempDir);

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn files_under(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let name = |path: &Path| path.strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/");
    files.map(|entry| (name(entry.path()), fs::read(entry.path()).unwrap())).collect()
}

pub fn eventually(what: &str, mut is_so: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < PATIENCE, "it never came about that {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

impl Site {
    pub fn new(files: &[(&str, &str)]) -> Site {
        let site = Site(tempfile::Builder::new().prefix("site").tempdir().unwrap());
        files.iter().for_each(|(name, text)| site.write(name, text));
        site
    }

    pub fn of(essay: &str) -> Site {
        Site::new(&[("essays/a.md", essay)])
    }

    pub fn copy_of(folder: &str) -> Site {
        let site = Site::new(&[]);
        files_under(&project().join(folder)).iter().for_each(|(name, bytes)| site.write(name, bytes));
        site
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Saves by rename, as many editors do.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(".saving"), content).unwrap();
        fs::rename(self.path(".saving"), self.path(name)).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn output(&self) -> BTreeMap<String, Vec<u8>> {
        files_under(&self.path("output"))
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rungs"));
        command.args(arguments).current_dir(self.0.path()).stdin(Stdio::null()).env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        let done = self.command(arguments).output().unwrap();
        let [stdout, stderr] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(matches!(done.status.code(), Some(0..=2)), "{arguments:?} crashed: {stderr}");
        Ran { status: done.status.code().unwrap(), stdout, stderr }
    }

    #[track_caller]
    pub fn expect(&self, status: i32, arguments: &[&str]) -> Ran {
        let ran = self.run(arguments);
        assert_eq!(ran.status, status, "{arguments:?}\n{}{}", ran.stdout, ran.stderr);
        ran
    }

    pub fn report(&self, arguments: &[&str]) -> Value {
        let ran = self.run(&[arguments, &["--format", "json"]].concat());
        let report: Value = serde_json::from_str(&ran.stdout).unwrap();
        assert_eq!(report["ok"], ran.status == 0);
        report
    }

    pub fn serve(&self) -> Server {
        let mut command = self.command(&["serve", "--port", "0"]);
        let mut child =
            command.stdout(Stdio::piped()).stderr(fs::File::create(self.path("serve.log")).unwrap()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Server { child, host: line.trim().trim_start_matches("http://").trim_end_matches('/').to_owned() }
    }
}

pub struct Server {
    pub child: Child,
    pub host: String,
}

impl Server {
    pub fn get_as(&self, host: &str, path: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        let mut response = Vec::new();
        stream.read_to_end(&mut response).unwrap();
        String::from_utf8_lossy(&response).into_owned()
    }

    pub fn get(&self, path: &str) -> String {
        self.get_as(&self.host, path)
    }

    pub fn shows(&self, path: &str, text: &str) {
        eventually(&format!("{path} shows {text:?}"), || self.get(path).contains(text));
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
