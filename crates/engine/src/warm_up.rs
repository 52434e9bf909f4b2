//! Opens the example a few times and drops the answers. A browser compiles WASM well only once it has run
//! for a while, and this is done while the user is still looking for the file.

use std::io;
use std::rc::Rc;

use flate2::{Compression, write::GzEncoder};
use mustsee_api::Progress;
use mustsee_bundle::{Input, ProgressReporter};

use crate::analysis::Analysis;

const COPIES: usize = 10;
const ROUNDS: usize = 8;

pub async fn warm_up(reporter: &dyn ProgressReporter) -> io::Result<()> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    let files = mustsee_example::broken().files();
    for copy in 0..COPIES {
        for (path, text) in &files {
            let mut header = tar::Header::new_gnu();
            header.set_size(text.len() as u64);
            archive.append_data(&mut header, format!("{copy}/{path}"), text.as_bytes())?;
        }
        reporter.report(Progress::default()).await;
    }
    let bytes = Rc::new(archive.into_inner()?.finish()?);
    for _ in 0..ROUNDS {
        let input =
            Input { path: "example".into(), size: bytes.len() as u64, bytes: bytes.clone(), alone: true };
        let analysis = Analysis::open(vec![input], 0, reporter).await.map_err(io::Error::other)?;
        std::hint::black_box(serde_json::to_string(&analysis.overview())?);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn its_archive_opens() {
        assert!(pollster::block_on(super::warm_up(&mustsee_bundle::SilentReporter)).is_ok());
    }
}
