//! Content that objects hold in encoded form: base64, Ignition's data URLs, certificates and requests.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use mustsee_base::Time;
use x509_parser::certification_request::X509CertificationRequest;
use x509_parser::pem::Pem;
use x509_parser::prelude::FromDer;

/// Far above any file in a MachineConfig.
const MOST_FILE_BYTES: u64 = 16 << 20;

#[derive(Debug, PartialEq)]
pub struct Certificate {
    pub subject: String,
    pub issuer: String,
    pub not_before: Time,
    pub not_after: Time,
}

pub fn base64_text(encoded: &str) -> Option<String> {
    String::from_utf8(BASE64_STANDARD.decode(encoded.trim()).ok()?).ok()
}

/// The text of a `data:` URL, inflated if it is gzip.
pub fn data_url(url: &str) -> Option<String> {
    let (header, payload) = url.strip_prefix("data:")?.split_once(',')?;
    let mut bytes: Vec<u8> = percent_encoding::percent_decode_str(payload).collect();
    if header.ends_with(";base64") {
        bytes = BASE64_STANDARD.decode(bytes).ok()?;
    }
    if bytes.starts_with(&[0x1f, 0x8b]) {
        let mut text = String::new();
        flate2::read::GzDecoder::new(&bytes[..]).take(MOST_FILE_BYTES).read_to_string(&mut text).ok()?;
        return Some(text);
    }
    String::from_utf8(bytes).ok()
}

/// Every certificate in PEM text that can be read.
pub fn certificates(pem: &str) -> Vec<Certificate> {
    let read = |block: Pem| {
        let certificate = block.parse_x509().ok()?;
        let validity = certificate.validity();
        Some(Certificate {
            subject: certificate.subject().to_string(),
            issuer: certificate.issuer().to_string(),
            not_before: Time::from_seconds(validity.not_before.timestamp()),
            not_after: Time::from_seconds(validity.not_after.timestamp()),
        })
    };
    Pem::iter_from_buffer(pem.as_bytes()).map_while(Result::ok).filter_map(read).collect()
}

/// The common name that a CertificateSigningRequest's `spec.request` asks for.
pub fn requested_name(request: &str) -> Option<String> {
    let block = Pem::iter_from_buffer(base64_text(request)?.as_bytes()).next()?.ok()?;
    let (_, request) = X509CertificationRequest::from_der(&block.contents).ok()?;
    Some(request.certification_request_info.subject.iter_common_name().next()?.as_str().ok()?.to_owned())
}
