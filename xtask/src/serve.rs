//! A static file server for the built site.

use std::fs::File;
use std::path::Path;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, ResponseBox, Server};

pub fn run(site: &Path, port: u16) -> Result<()> {
    let server = Server::http(("127.0.0.1", port))
        .or_else(|error| {
            eprintln!("Cannot use port {port} ({error}); taking a free one");
            Server::http(("127.0.0.1", 0))
        })
        .map_err(|error| anyhow!("cannot listen on 127.0.0.1: {error}"))?;
    println!("Serving mustsee at http://{}/", server.server_addr());
    for request in server.incoming_requests() {
        let response = file(site, request.url()).unwrap_or_else(|| Response::empty(404).boxed());
        if let Err(error) = request.respond(response) {
            eprintln!("Could not answer a request: {error}");
        }
    }
    Ok(())
}

fn file(site: &Path, url: &str) -> Option<ResponseBox> {
    // The site is one flat folder, so the last part of the path is all that counts.
    let name = Path::new(url.split('?').next()?).file_name().unwrap_or("index.html".as_ref());
    let media_type = match Path::new(name).extension()?.to_str()? {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "wasm" => "application/wasm",
        _ => "application/octet-stream",
    };
    let header = Header::from_bytes("Content-Type", media_type).ok()?;
    Some(Response::from_file(File::open(site.join(name)).ok()?).with_header(header).boxed())
}
