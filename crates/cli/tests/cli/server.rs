//! `kagiru serve`, through plain sockets.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Stdio},
    thread,
    time::Duration,
};

use kagiru::{Solver, api};
use serde_json::{Value, json};

use crate::{EMPTY, HARD, HARD_SOLUTION, command, kagiru};

struct Server {
    process: Child,
    port: u16,
}

struct Response {
    code: u16,
    head: String,
    body: Vec<u8>,
}

impl Response {
    fn from(mut stream: TcpStream) -> Self {
        let mut bytes = Vec::new();
        // A server that refuses a body without reading it may reset the connection afterwards.
        _ = stream.read_to_end(&mut bytes);
        let end = bytes.windows(4).position(|four| four == b"\r\n\r\n").expect("there is a head");
        let head = String::from_utf8_lossy(&bytes[..end]).to_lowercase();
        Self { code: head[9..12].parse().unwrap(), head, body: bytes.split_off(end + 4) }
    }

    fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}

impl Server {
    fn start(options: &[&str]) -> Self {
        let mut serve = command(&[&["serve", "--port", "0"], options].concat());
        let mut process = serve.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let port = line.strip_prefix("http://127.0.0.1:").unwrap().trim_end_matches(['/', '\n']);
        Self { process, port: port.parse().unwrap() }
    }

    /// `PORT` in the text stands for the server's.
    fn send(&self, text: &str) -> TcpStream {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(100))).unwrap();
        _ = stream.write_all(text.replace("PORT", &self.port.to_string()).as_bytes());
        stream
    }

    fn get(&self, path: &str) -> Response {
        Response::from(self.send(&format!("GET {path} HTTP/1.1\r\nHost: localhost:PORT\r\n\r\n")))
    }

    fn begin(&self, operation: &str, request: &Value) -> TcpStream {
        let body = request.to_string();
        self.send(&format!(
            "POST /api/{operation} HTTP/1.1\r\nHost: 127.0.0.1:PORT\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        ))
    }

    fn post(&self, operation: &str, request: &Value) -> Response {
        Response::from(self.begin(operation, request))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn endless(timeout: f64) -> Value {
    json!({"puzzle": EMPTY, "timeout": timeout})
}

#[test]
fn it_serves_the_page_and_no_other_file() {
    let server = Server::start(&[]);
    let page = server.get("/");
    assert_eq!(page.code, 200);
    assert!(page.head.contains("text/html") && page.head.contains("default-src 'self'"));
    for path in ["/Cargo.toml", "/../build.rs", "/%2e%2e/web/index.html", "//index.html"] {
        assert_eq!(server.get(path).code, 404, "{path}");
    }
    assert_eq!(server.get("/api/solve").code, 405);
    assert_eq!(server.post("solve", &json!({"puzzle": "Cargo.toml"})).code, 400);
    assert_eq!(server.post("solv", &json!({})).code, 404);
}

#[test]
fn only_the_server_holds_books_and_pictures_to_its_lower_limits() {
    let server = Server::start(&[]);
    let book = json!({"manifest": {"sections": [{"order": "5001 fiendish"}]}, "timeout": 0.05});
    // The step does not exist, so nothing is drawn.
    let wide = json!({"puzzle": HARD_SOLUTION, "to": "png", "width": 4001, "step": 1});
    for (operation, request, limit) in [("book", book, "5,000"), ("render", wide, "4000")] {
        let refusal = server.post(operation, &request);
        assert_eq!(refusal.code, 400, "{operation}");
        assert!(refusal.json()["error"].as_str().unwrap().contains(limit), "{}", refusal.json());
        let alone = api::call(operation, request.to_string().as_bytes(), &Solver::new());
        assert!(!String::from_utf8_lossy(&alone.body).contains(limit), "{operation}");
    }
}

#[test]
fn other_sites_are_refused() {
    let server = Server::start(&[]);
    let code = |headers: &str| {
        Response::from(server.send(&format!("POST /api/about HTTP/1.1\r\n{headers}\r\n"))).code
    };
    assert_eq!(code("Host: localhost:PORT\r\nOrigin: http://127.0.0.1:PORT\r\n"), 200);
    for host in ["example.test:PORT", "localhost", "localhost:PORT.example.test", "127.0.0.1:1"] {
        assert_eq!(code(&format!("Host: {host}\r\n")), 403, "{host}");
    }
    assert_eq!(code(""), 403);
    for origin in ["null", "http://example.test", "http://localhost:1", "https://localhost:PORT"] {
        assert_eq!(code(&format!("Host: localhost:PORT\r\nOrigin: {origin}\r\n")), 403, "{origin}");
    }
}

#[test]
fn a_large_body_is_refused_whether_or_not_it_is_declared() {
    let server = Server::start(&[]);
    let head = "POST /api/solve HTTP/1.1\r\nHost: localhost:PORT\r\n";
    let declared = server.send(&format!("{head}Content-Length: 99999999999\r\n\r\n"));
    assert_eq!(Response::from(declared).code, 413);
    let chunks = format!("100000\r\n{}\r\n", " ".repeat(1 << 20)).repeat(4);
    let chunked =
        server.send(&format!("{head}Transfer-Encoding: chunked\r\n\r\n{chunks}1\r\n \r\n"));
    assert_eq!(Response::from(chunked).code, 413);
}

#[test]
fn a_request_cannot_outlast_the_deadline() {
    let reply = Server::start(&["--timeout", "0.3"]).post("count", &endless(1e9));
    assert_eq!((reply.code, &reply.json()["status"]), (200, &json!("timeout")));
}

#[test]
fn long_work_is_bounded_and_ends_when_its_client_goes() {
    let server = Server::start(&["--jobs", "1", "--timeout", "1000"]);
    let comes_to = |code| (0..50).any(|_| server.post("count", &endless(0.5)).code == code);
    let client = server.begin("count", &endless(1000.0));
    thread::sleep(Duration::from_millis(600));
    assert!(comes_to(503));
    assert_eq!(server.post("about", &json!({})).code, 200);
    drop(client);
    assert!(comes_to(200));
}

#[test]
fn it_answers_beside_two_hundred_slow_and_abandoned_clients() {
    let server = Server::start(&["--jobs", "1"]);
    let half_sent =
        "POST /api/solve HTTP/1.1\r\nHost: localhost:PORT\r\nContent-Length: 4000000\r\n\r\n{";
    let _silent = Vec::from_iter((0..75).map(|_| server.send("GET / HT")));
    let _slow = Vec::from_iter((0..75).map(|_| server.send(half_sent)));
    (0..50).for_each(|_| drop(server.begin("count", &endless(30.0))));
    assert_eq!(server.get("/").code, 200);
    assert_eq!(server.post("solve", &json!({"puzzle": HARD})).json()["solution"], HARD_SOLUTION);
}

#[test]
fn a_port_that_is_taken_is_named() {
    let server = Server::start(&[]);
    let run = kagiru(&["serve", "--port", &server.port.to_string()], "");
    assert_eq!(run.status, 2);
    assert!(run.err.contains(&format!("cannot listen on port {}", server.port)), "{}", run.err);
}
