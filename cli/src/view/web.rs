//! `hashlife view --web`: serves the viewer's page and one pattern, both from memory.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::ops::Range;
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use hashlife::{Format, Pattern};
use httparse::{EMPTY_HEADER, Request, Status};

use crate::args::Later;
use crate::console;
use crate::failure::{Failure, Outcome};

/// Empty if the page had not been built when the command was.
const PAGE: &str = include_str!(concat!(env!("OUT_DIR"), "/page.html"));

/// Where the page says which file it opens first.
const SLOT: &str = r#"data-pattern="""#;

/// A browser keeps patterns by the address of the page, so the first of these that is free is taken.
const USUAL_PORTS: Range<u16> = 32323..32333;

/// One more ends the oldest, so clients that stall can use up neither threads nor descriptors.
const MAX_CONNECTIONS: usize = 128;

/// The limits of a request's head. Its body is never kept.
const MAX_HEAD_BYTES: usize = 64 << 10;
const MAX_HEADERS: usize = 100;

/// How long to wait when the system refuses a connection.
const PAUSE: Duration = Duration::from_millis(10);

const TEXT: &str = "text/plain; charset=utf-8";

/// The status, the type and the body.
type Answer<'a> = (&'a str, &'a str, &'a [u8]);

/// Serves until the process is interrupted.
pub fn serve(input: &Later, port: Option<u16>) -> Outcome {
    if PAGE.is_empty() {
        return Err(Failure::new(
            "this build has no web viewer: in a clone, run `npm ci && npm run build` in web/, and \
             then `cargo install --path cli` at the top",
        ));
    }
    let listener = match port {
        Some(port) => listen(port)?,
        None => listen_on_first_free(USUAL_PORTS)?,
    };
    let address = listener.local_addr().map_err(Failure::new)?;
    let pattern = input.load()?;
    let (file, mut notes) = (&input.input.file, pattern.notes().clone());
    if let Some(name) = file.file_name().filter(|_| file.is_file()) {
        notes.name.get_or_insert(name.to_string_lossy().into());
    }
    let site = Site::new(PAGE, &pattern.with_notes(notes))?;
    let engine = pattern.engine().clone();
    drop(pattern);
    engine.collect_garbage()?;
    console::print(format_args!("http://{address}/"))?;
    console::note("Open that in a browser. Ctrl-C stops serving it.");
    Arc::new(site).answer_all(&listener)
}

fn listen(port: u16) -> Outcome<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .map_err(|cause| Failure::new(format_args!("cannot listen on port {port}: {cause}")))
}

/// If all of `ports` are taken, the system chooses one.
fn listen_on_first_free(mut ports: Range<u16>) -> Outcome<TcpListener> {
    (ports.find_map(|port| listen(port).ok())).map_or_else(|| listen(0), Ok)
}

struct Site {
    page: String,
    /// Its name follows its content, so the page can tell it from one that it has kept.
    file_name: String,
    file: Vec<u8>,
}

impl Site {
    fn new(page: &str, pattern: &Pattern) -> Outcome<Self> {
        let (mut file, mut hasher) = (Vec::new(), DefaultHasher::new());
        pattern.write(&mut file, Format::Macrocell)?;
        file.hash(&mut hasher);
        let file_name = format!("{:016x}.mc", hasher.finish());
        Ok(Self {
            page: page.replacen(SLOT, &format!(r#"data-pattern="{file_name}""#), 1),
            file_name,
            file,
        })
    }

    /// Each connection has a thread, so none waits for another.
    fn answer_all(self: Arc<Self>, listener: &TcpListener) -> ! {
        let mut open = VecDeque::<Weak<TcpStream>>::new();
        loop {
            let started = listener.accept().and_then(|(stream, _)| {
                let (site, stream) = (Arc::clone(&self), Arc::new(stream));
                open.push_back(Arc::downgrade(&stream));
                // A client that has gone needs no answer.
                thread::Builder::new().spawn(move || site.converse(&stream).ok())
            });
            open.retain(|stream| stream.strong_count() > 0);
            if (started.is_err() || open.len() > MAX_CONNECTIONS)
                && let Some(oldest) = open.pop_front().and_then(|stream| stream.upgrade())
            {
                let _ = oldest.shutdown(Shutdown::Both);
            }
            if started.is_err() {
                thread::sleep(PAUSE);
            }
        }
    }

    /// Answers one request.
    fn converse(&self, mut stream: &TcpStream) -> io::Result<()> {
        let (mut head, mut length) = (vec![0; MAX_HEAD_BYTES], 0);
        let ((status, kind, body), wants_body) = loop {
            match stream.read(&mut head[length..])? {
                0 => return Ok(()),
                more => length += more,
            }
            let mut headers = [EMPTY_HEADER; MAX_HEADERS];
            let mut request = Request::new(&mut headers);
            let answer: Answer = match request.parse(&head[..length]) {
                Ok(Status::Complete(_)) => self.answer(&request),
                Ok(Status::Partial) if length < MAX_HEAD_BYTES => continue,
                Ok(Status::Partial) | Err(httparse::Error::TooManyHeaders) => (
                    "431 Request Header Fields Too Large",
                    TEXT,
                    b"The request is too long.",
                ),
                Err(_) => ("400 Bad Request", TEXT, b"The request is not HTTP/1."),
            };
            break (answer, request.method != Some("HEAD"));
        };
        let head = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {}\r\n\
             Allow: GET, HEAD\r\nX-Content-Type-Options: nosniff\r\nCache-Control: no-store\r\n\
             Connection: close\r\n\r\n",
            body.len()
        );
        stream.write_all(head.as_bytes())?;
        if wants_body {
            stream.write_all(body)?;
        }
        // Closing with bytes unread would reset the connection, and the answer could be lost.
        stream.shutdown(Shutdown::Write)?;
        io::copy(&mut stream, &mut io::sink()).map(drop)
    }

    fn answer(&self, request: &Request) -> Answer<'_> {
        // Another site could have its own name lead here, and so read the pattern.
        let host = (request.headers.iter()).find(|header| header.name.eq_ignore_ascii_case("Host"));
        let name = host.and_then(|host| host.value.split(|&byte| byte == b':').next());
        if !matches!(name, Some(b"127.0.0.1" | b"localhost")) {
            let body = b"Only 127.0.0.1 and localhost are served.";
            return ("403 Forbidden", TEXT, body);
        }
        if !matches!(request.method, Some("GET" | "HEAD")) {
            return ("405 Method Not Allowed", TEXT, b"Only GET is served.");
        }
        let path = request.path.and_then(|path| path.split('?').next());
        match path.and_then(|path| path.strip_prefix('/')) {
            Some("") => ("200 OK", "text/html; charset=utf-8", self.page.as_bytes()),
            Some(name) if name == self.file_name => ("200 OK", TEXT, &self.file),
            _ => {
                let body = b"Only the viewer and its pattern are served.";
                ("404 Not Found", TEXT, body)
            }
        }
    }
}

// These serve a page of their own, since the command may have been built without one.
#[cfg(test)]
mod tests {
    use std::net::SocketAddr;

    use super::*;

    const GET: &str = "GET / HTTP/1.1\r\nHost: localhost\r\n";

    /// Serves a glider, and a page with so many blanks at its end.
    fn start(blanks: usize) -> SocketAddr {
        let page = format!("<body {SLOT}>{}", " ".repeat(blanks));
        let site = Site::new(&page, &Pattern::named("glider").unwrap()).unwrap();
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let address = listener.local_addr().unwrap();
        thread::spawn(move || Arc::new(site).answer_all(&listener));
        address
    }

    fn send(address: SocketAddr, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(address).unwrap();
        // This only turns a hang into a failure.
        let patience = Duration::from_secs(120);
        stream.set_read_timeout(Some(patience)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    /// The status and the body.
    fn ask(address: SocketAddr, request: &str) -> (u16, String) {
        let answer = io::read_to_string(send(address, request)).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        (head[9..12].parse().unwrap(), body.into())
    }

    #[test]
    fn a_port_that_is_taken_is_passed_over() {
        let port = |listener: &TcpListener| listener.local_addr().unwrap().port();
        let taken = listen(0).unwrap();
        let other = listen_on_first_free(port(&taken)..port(&taken) + 1).unwrap();
        assert_ne!(port(&other), port(&taken));
        assert!(listen(port(&taken)).is_err());
    }

    #[test]
    fn only_the_page_and_its_pattern_are_served_and_only_to_this_machine() {
        let address = start(0);
        let ask = |method: &str, host: &str, path: &str| {
            let request = format!("{method} {path} HTTP/1.1\r\nhost: {host}\r\n\r\n");
            ask(address, &request)
        };
        let (status, page) = ask("GET", "localhost:80", "/?a");
        let path = format!("/{}", page.split('"').nth(1).unwrap());
        let (_, file) = ask("GET", "127.0.0.1:80", &path);
        let glider = Pattern::named("glider").unwrap();
        assert_eq!((status, file.parse::<Pattern>().unwrap()), (200, glider));
        for path in ["/Cargo.toml", "/../Cargo.toml", "//", "/web/page/", "*"] {
            assert_eq!(ask("GET", "localhost", path).0, 404);
        }
        assert_eq!(ask("GET", "localhost.example", &path).0, 403);
        assert_eq!(ask("POST", "localhost", "/").0, 405);
        assert_eq!(ask("HEAD", "localhost", "/"), (200, String::new()));
    }

    #[test]
    fn a_malformed_or_oversized_request_is_answered_and_so_is_the_next() {
        let (address, long) = (start(0), "a".repeat(1 << 20));
        for (request, status) in [
            (format!("{GET}Content-Length: 99999999999999\r\n\r\n"), 200),
            (format!("{GET}Content-Length: {}\r\n\r\n", u64::MAX), 200),
            (format!("{GET}Content-Length: -1\r\n\r\n{long}"), 200),
            (format!("{GET}Transfer-Encoding: chunked\r\n\r\nfffff"), 200),
            (format!("{GET}Cookie: {long}"), 431),
            (format!("{GET}{}\r\n", "A: b\r\n".repeat(1000)), 431),
            (format!("GET /{long}"), 431),
            (format!("{GET}no colon\r\n\r\n"), 400),
            ("GET / HTTP/2.0\r\n\r\n".into(), 400),
            ("\x16\x03\x01\0é".into(), 400),
            ("GET / HTTP/1.0\r\n\r\n".into(), 403),
        ] {
            assert_eq!(ask(address, &request).0, status, "{request:.80}");
            assert_eq!(ask(address, &format!("{GET}\r\n")).0, 200);
        }
    }

    #[test]
    fn clients_that_stall_keep_no_other_waiting_and_the_oldest_is_dropped() {
        // More than a connection holds unread.
        const BLANKS: usize = 16 << 20;
        let (address, whole) = (start(BLANKS), format!("{GET}\r\n"));
        let unsent = "PUT / HTTP/1.1\r\nContent-Length: 9999\r\n\r\n";
        let mut stalled: Vec<_> = (["", GET, unsent, &whole].iter().cycle())
            .take(MAX_CONNECTIONS + 1)
            .map(|request| send(address, request))
            .collect();
        let (status, page) = ask(address, &whole);
        assert_eq!((status, page.len() - page.trim_end().len()), (200, BLANKS));
        assert_eq!(stalled[0].read(&mut [0]).unwrap(), 0);
    }
}
