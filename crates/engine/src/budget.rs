//! Keeps a solve within its memory, and its caller informed.

use crate::{Error, Options, Progress};

/// Roughly the edges followed between two reports of progress.
const REPORT_EVERY: u64 = 1 << 20;

#[derive(Clone)]
pub(crate) struct Budget<'a> {
    options: Options<'a>,
    pub(crate) taken: u64,
    /// The threads that are each expected to need as much as this one.
    peers: u64,
    unreported_work: u64,
    /// The share of the solve that is done.
    pub(crate) done: f64,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(options: &Options<'a>) -> Self {
        Self { options: *options, taken: 0, peers: 1, unreported_work: 0, done: 0.0 }
    }

    /// The budget of one of `peers` threads. Between them they keep within this one.
    pub(crate) fn fork(&self, peers: usize) -> Self {
        Self { peers: peers as u64, unreported_work: 0, ..*self }
    }

    /// Takes over what the forks have booked and done.
    pub(crate) fn join(&mut self, forks: &[Self]) -> Result<(), Error> {
        let before = self.taken;
        for fork in forks {
            self.taken += (fork.taken - before) / fork.peers;
            self.unreported_work += fork.unreported_work;
        }
        self.work(0)
    }

    /// Checks that `bytes` more would fit, for memory that is soon given back.
    pub(crate) fn check(&self, bytes: u64) -> Result<(), Error> {
        let needed = self.taken.saturating_add(bytes.saturating_mul(self.peers));
        // No budget lets an allocation pass what the machine can address.
        let budget = self.options.max_memory.min(isize::MAX as u64);
        if needed > budget { Err(Error::Memory { needed, budget }) } else { Ok(()) }
    }

    /// Books `count` values of `T` for the rest of the solve. Call it before allocating them.
    pub(crate) fn take<T>(&mut self, count: usize) -> Result<(), Error> {
        self.take_bytes((count as u64).saturating_mul(size_of::<T>() as u64))
    }

    pub(crate) fn take_bytes(&mut self, bytes: u64) -> Result<(), Error> {
        self.check(bytes)?;
        self.taken += bytes * self.peers;
        Ok(())
    }

    /// Books what a reused buffer of `T` needs beyond the `booked` values that it was allowed so far.
    pub(crate) fn grow<T>(&mut self, booked: &mut usize, count: usize) -> Result<(), Error> {
        if count > *booked {
            self.take::<T>(count - *booked)?;
            *booked = count;
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn work(&mut self, amount: usize) -> Result<(), Error> {
        self.unreported_work += amount as u64;
        if self.unreported_work < REPORT_EVERY {
            return Ok(());
        }
        self.unreported_work = 0;
        match self.options.progress {
            Some(report) if report(Progress { done: self.done }).is_break() => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }
}
