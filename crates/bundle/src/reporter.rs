//! How long work reports progress and gives way to other work.

use std::future::{self, Future};
use std::pin::Pin;

use mustsee_base::Progress;

/// Awaited every few milliseconds of work. A worker yields to its event loop here, which is how it hears
/// of other requests and of Cancel; dropping the work's future cancels it.
pub trait ProgressReporter {
    fn report(&self, progress: Progress) -> Pin<Box<dyn Future<Output = ()> + '_>>;
}

/// Runs to the end without a pause.
pub struct SilentReporter;

impl ProgressReporter for SilentReporter {
    fn report(&self, _: Progress) -> Pin<Box<dyn Future<Output = ()> + '_>> {
        Box::pin(future::ready(()))
    }
}
