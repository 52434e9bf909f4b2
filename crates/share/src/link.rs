//! A snapshot as a link carries it: `<version>.<length>.<base64url of zlib of JSON>`.

use std::io::{Read, Write};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use crate::snapshot::Snapshot;

const VERSION: u32 = 1;
/// A link is untrusted, and a short one can expand a thousandfold.
const MOST_BYTES: u64 = 2 << 20;
const DAMAGED: &str = "This snapshot link is damaged. Ask its sender for it again, or for the report file.";

pub fn pack(snapshot: &Snapshot) -> String {
    wrap(&serde_json::to_vec(snapshot).unwrap_or_default())
}

fn wrap(json: &[u8]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::best());
    let packed = encoder.write_all(json).and_then(|()| encoder.finish()).unwrap_or_default();
    let body = BASE64_URL_SAFE_NO_PAD.encode(packed);
    format!("{VERSION}.{}.{body}", body.len())
}

pub fn unpack(packed: &str) -> Result<Snapshot, String> {
    // Mail programs wrap long lines.
    let packed: String = packed.split_whitespace().collect();
    let mut parts = packed.splitn(3, '.');
    let mut number = || parts.next().and_then(|part| part.parse::<usize>().ok());
    let (version, length) = (number(), number());
    if let Some(version) = version.filter(|&version| version > VERSION as usize) {
        return Err(format!(
            "This snapshot has format {version}, which needs a newer mustsee than this one."
        ));
    }
    let rest = parts.next().unwrap_or_default();
    let Some(body) = length.and_then(|length| rest.get(..length)) else {
        let arrived = length.map(|length| format!(": {} of its {length} characters arrived", rest.len()));
        return Err(format!(
            "This snapshot link was cut short{}. Chat tools do that to long links. Ask its sender for the report file.",
            arrived.unwrap_or_default()
        ));
    };
    let (compressed, mut json) = (BASE64_URL_SAFE_NO_PAD.decode(body).map_err(|_| DAMAGED)?, Vec::new());
    ZlibDecoder::new(&compressed[..]).take(MOST_BYTES + 1).read_to_end(&mut json).map_err(|_| DAMAGED)?;
    if json.len() as u64 > MOST_BYTES {
        return Err(
            "This snapshot expands to over 2 MiB, so it is not opened. Ask for the report file.".into()
        );
    }
    Ok(serde_json::from_slice(&json).map_err(|_| DAMAGED)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(packed: &str) -> String {
        unpack(packed).err().unwrap()
    }

    #[test]
    fn a_link_that_expands_too_far_is_refused() {
        assert!(refusal(&wrap(&vec![b' '; 3 << 20])).contains("expands"));
    }

    #[test]
    fn each_kind_of_bad_link_is_named() {
        let packed = wrap(b"{}");
        assert!(refusal(&packed).contains("damaged"));
        assert!(refusal(&packed[..packed.len() - 3]).contains("cut short"));
        assert!(refusal("1.4").contains("cut short"));
        assert!(refusal("2.4.AAAA").contains("newer mustsee"));
    }
}
