//! Chooses a mutant at run time. `switch.py` copies this into each crate that it rewrites.

use std::io::Write;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::{env, fs};

const UNREAD: u32 = u32::MAX;
const TRACING: u32 = u32::MAX - 1;

static ACTIVE: AtomicU32 = AtomicU32::new(UNREAD);
static REACHED: [AtomicBool; 1 << 16] = [const { AtomicBool::new(false) }; 1 << 16];

/// The mutant that `MUTANT` names, or 0. With `MUTANT_TRACE`, each site that is reached is added to that file.
#[inline(always)]
pub(crate) fn at(site: u16) -> u32 {
    match ACTIVE.load(Relaxed) {
        TRACING if REACHED[site as usize].load(Relaxed) => 0,
        TRACING | UNREAD => first_at(site),
        active => active,
    }
}

#[cold]
fn first_at(site: u16) -> u32 {
    let Some(path) = env::var_os("MUTANT_TRACE") else {
        ACTIVE.store(env::var("MUTANT").map_or(0, |number| number.parse().unwrap()), Relaxed);
        return ACTIVE.load(Relaxed);
    };
    ACTIVE.store(TRACING, Relaxed);
    REACHED[site as usize].store(true, Relaxed);
    // Some tests fill the disk on purpose. They must not fail for this.
    if let Ok(mut file) = fs::OpenOptions::new().append(true).open(path) {
        file.write_all(&site.to_le_bytes()).ok();
    }
    0
}
