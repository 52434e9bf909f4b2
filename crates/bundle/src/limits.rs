//! Bounds on what an input may expand to. Each lies well above real use.

/// The largest reported bundles unpack to 32 GiB.
pub const UNPACKED_BYTES: u64 = 256 << 30;

pub const MEMBERS: usize = 2_000_000;

/// Layers of archives and compression. A zipped `.tar.gz` with an Insights archive inside has five.
pub const NESTING: usize = 10;

/// Long names and pax records of one tar entry, which the `tar` crate reads into memory.
pub const TAR_HEADER_BYTES: u64 = 1 << 20;

/// A longer line is read in pieces of this size, which share its line number.
pub const LINE_BYTES: usize = 4 << 20;
