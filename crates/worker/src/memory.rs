//! Grows WASM memory in large steps. The standard allocator takes 64 KiB at a time, and each step is slow.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::arch::wasm32::memory_size;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Pages that are never touched cost nothing.
const STEP: Layout = Layout::new::<[u8; 32 << 20]>();

#[global_allocator]
static ALLOCATOR: LargeStepAllocator = LargeStepAllocator { pages: AtomicUsize::new(0) };

struct LargeStepAllocator {
    pages: AtomicUsize,
}

impl LargeStepAllocator {
    /// If the allocation made memory grow, makes it grow by a further step.
    fn with_room(&self, allocation: *mut u8) -> *mut u8 {
        if memory_size::<0>() != self.pages.load(Relaxed) {
            // SAFETY: the layout is not empty, and the block is freed with it and never used.
            unsafe {
                let step = std::hint::black_box(System.alloc(STEP));
                if !step.is_null() {
                    System.dealloc(step, STEP);
                }
            }
            self.pages.store(memory_size::<0>(), Relaxed);
        }
        allocation
    }
}

// SAFETY: every call goes to the system's allocator as it came, and its result is returned as it is.
unsafe impl GlobalAlloc for LargeStepAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as the caller promises.
        self.with_room(unsafe { System.alloc(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as the caller promises.
        self.with_room(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as the caller promises.
        unsafe { System.dealloc(block, layout) }
    }
}
