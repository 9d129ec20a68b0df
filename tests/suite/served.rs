//! The app as a process of its own, and just enough HTTP to ask things of it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

pub struct App {
    process: Child,
    port: u16,
}

impl App {
    pub fn serve(folder: &Path) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_undercroft"));
        command
            .current_dir(folder)
            .args(["serve", "--no-open", "--port", "0"])
            .stdout(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let mut greeting = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut greeting).unwrap();
        let port =
            greeting.trim().trim_end_matches('/').rsplit(':').next().unwrap().parse().unwrap();
        Self { process, port }
    }

    fn send(&self, method: &str, path: &str, body: &[u8]) -> (String, String) {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        let headers = format!(
            "host: 127.0.0.1:{}\r\ncontent-type: application/json\r\ncontent-length: {}",
            self.port,
            body.len()
        );
        stream
            .write_all(
                &[format!("{method} {path} HTTP/1.0\r\n{headers}\r\n\r\n").as_bytes(), body]
                    .concat(),
            )
            .unwrap();
        let mut answer = Vec::new();
        stream.read_to_end(&mut answer).unwrap();
        let answer = String::from_utf8_lossy(&answer);
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        assert!(head.starts_with("HTTP/1.0 200"), "{path}: {head} {body}");
        (head.into(), body.into())
    }

    pub fn header(&self, path: &str, name: &str) -> String {
        let (head, _) = self.send("GET", path, b"");
        head.lines().find_map(|line| line.strip_prefix(name)).unwrap().into()
    }

    pub fn get(&self, path: &str) -> String {
        self.send("GET", path, b"").1
    }

    pub fn post(&self, path: &str, body: &Value) -> Value {
        self.upload(path, body.to_string().as_bytes())
    }

    pub fn upload(&self, path: &str, bytes: &[u8]) -> Value {
        serde_json::from_str(&self.send("POST", path, bytes).1).unwrap()
    }

    pub fn look(&self, file: &str, sight: &Value) -> Value {
        self.post(&format!("/d/{file}/view"), &json!({ "sight": sight }))
    }

    /// In the box for any other action.
    pub fn act(&self, file: &str, seen: &Value, words: &str) -> Value {
        self.press(file, seen, &json!({ "typed": words }))
    }

    /// As a tab that last had the answer `seen`.
    pub fn press(&self, file: &str, seen: &Value, press: &Value) -> Value {
        let parts = seen["parts"].as_object().into_iter().flatten();
        let stamps: Value = parts
            .filter(|(name, _)| *name == "map")
            .map(|(name, part)| (name, part["stamp"].clone()))
            .collect();
        let asked = json!({
            "sight": seen["sight"], "version": seen["version"], "stamps": stamps, "press": press,
        });
        self.post(&format!("/d/{file}/view"), &asked)
    }

    pub fn manage(&self, wish: &Value) -> String {
        let answer = self.post("/manage", wish);
        answer["file"].as_str().unwrap_or_else(|| panic!("{wish}: {answer}")).into()
    }
}

impl Drop for App {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
