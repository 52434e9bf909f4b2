//! Any bytes, as an archive, a list, a paste or a log, must go through the whole engine without a panic.
#![no_main]

use std::rc::Rc;

use mustsee_engine::{Analysis, Input, SilentReporter};
use pollster::block_on;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // As an operator's log, the same bytes also reach the readers of history.
    let paths = ["input", "namespaces/openshift-x/pods/x-operator/c/c/logs/rotated/0.log"];
    let input = |path: &str| Input {
        path: path.into(),
        size: bytes.len() as u64,
        bytes: Rc::new(bytes.to_vec()),
        alone: false,
    };
    if let Ok(analysis) = block_on(Analysis::open(paths.map(input).into(), 0, &SilentReporter)) {
        analysis.overview();
        block_on(analysis.timeline(&SilentReporter));
    }
});
