//! The lab holds scheduling, binding, selectors and permissions equal to a real control plane. These are the rest.
#![cfg(test)]

mod access;
mod pasted;
mod placement;
mod reachability;
mod storage_and_quotas;
mod support;
