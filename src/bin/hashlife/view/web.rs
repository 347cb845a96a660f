//! `hashlife view --web`: serves the viewer's page and one pattern, both from memory.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::net::Ipv4Addr;
use std::thread;

use hashlife::{Format, Pattern};
use tiny_http::{Header, Method, Request, Response, Server};

use crate::args::Later;
use crate::console;
use crate::failure::{Failure, Outcome};

/// Empty if the page had not been built when the command was.
const PAGE: &str = include_str!(concat!(env!("OUT_DIR"), "/page.html"));

/// Where the page says which file it opens first.
const SLOT: &str = r#"data-pattern="""#;

/// Requests are answered by so many threads, since a browser may leave an answer unread.
const THREADS: usize = 4;

/// Serves until the process is interrupted.
pub fn serve(input: &Later, port: u16) -> Outcome {
    if PAGE.is_empty() {
        return Err(Failure::new(
            "this build has no web viewer: in a clone, run `npm ci && npm run build` in web/, and \
             then `cargo install --path .` at the top",
        ));
    }
    let server = Server::http((Ipv4Addr::LOCALHOST, port))
        .map_err(|cause| Failure::new(format_args!("cannot listen on port {port}: {cause}")))?;
    let pattern = input.load()?;
    let (file, mut notes) = (&input.input.file, pattern.notes().clone());
    if let Some(name) = file.file_name().filter(|_| file.is_file()) {
        notes.name.get_or_insert(name.to_string_lossy().into());
    }
    let site = Site::new(PAGE, &pattern.with_notes(notes))?;
    let engine = pattern.engine().clone();
    drop(pattern);
    engine.collect_garbage()?;
    console::print(format_args!("http://{}/", server.server_addr()))?;
    console::note("Open that in a browser. Ctrl-C stops serving it.");
    thread::scope(|scope| {
        for _ in 1..THREADS {
            let _ = thread::Builder::new().spawn_scoped(scope, || site.answer_all(&server));
        }
        site.answer_all(&server);
    });
    Err(Failure::new("the system takes no more connections"))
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

    fn answer_all(&self, server: &Server) {
        for request in server.incoming_requests() {
            let (status, kind, body) = self.answer(&request);
            let headers = [
                ("Content-Type", kind),
                ("X-Content-Type-Options", "nosniff"),
                ("Cache-Control", "no-store"),
            ];
            let headers = (headers.into_iter())
                .filter_map(|(name, value)| Header::from_bytes(name, value).ok())
                .collect();
            let response = Response::new(status.into(), headers, body, Some(body.len()), None);
            // A browser that has gone needs no answer.
            let _ = request.respond(response);
        }
    }

    /// The status, the type and the body.
    fn answer(&self, request: &Request) -> (u16, &str, &[u8]) {
        const TEXT: &str = "text/plain; charset=utf-8";
        // Another site could have its own name lead here, and so read the pattern.
        let host = (request.headers().iter()).find(|header| header.field.equiv("Host"));
        let name = host.and_then(|host| host.value.as_str().split(':').next());
        if !matches!(name, Some("127.0.0.1" | "localhost")) {
            return (403, TEXT, b"Only 127.0.0.1 and localhost are served.");
        }
        if !matches!(request.method(), Method::Get | Method::Head) {
            return (405, TEXT, b"Only GET is served.");
        }
        let path = request.url().split('?').next();
        match path.and_then(|path| path.strip_prefix('/')) {
            Some("") => (200, "text/html; charset=utf-8", self.page.as_bytes()),
            Some(name) if name == self.file_name => (200, TEXT, &self.file),
            _ => (404, TEXT, b"Only the viewer and its pattern are served."),
        }
    }
}

#[cfg(test)]
mod tests {
    use tiny_http::TestRequest;

    use super::*;

    #[test]
    fn only_the_page_and_its_pattern_are_served_and_only_to_this_machine() {
        let glider = Pattern::named("glider").unwrap();
        let site = Site::new(&format!("<body {SLOT}>"), &glider).unwrap();
        let ask = |method, host: &str, path: &str| {
            let host = Header::from_bytes("Host", host).unwrap();
            let request = TestRequest::new().with_method(method).with_header(host);
            let (status, _, body) = site.answer(&request.with_path(path).into());
            (status, String::from_utf8_lossy(body).into_owned())
        };
        let (status, page) = ask(Method::Get, "localhost:80", "/?a");
        let path = format!("/{}", page.split('"').nth(1).unwrap());
        let (_, file) = ask(Method::Get, "127.0.0.1:80", &path);
        assert_eq!((status, file.parse::<Pattern>().unwrap()), (200, glider));
        for path in ["/Cargo.toml", "/../Cargo.toml", "//", "/web/page/", ""] {
            assert_eq!(ask(Method::Get, "localhost", path).0, 404);
        }
        assert_eq!(ask(Method::Get, "localhost.example", &path).0, 403);
        assert_eq!(ask(Method::Post, "localhost", "/").0, 405);
    }
}
