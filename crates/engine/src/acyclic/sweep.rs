//! Works out every position's value, last stage first.

use super::chart::{Axis, Edge, Matrix};
use super::layout::{Entry, Layout};
use super::{Campaign, MAX_FRONTS, Solution};
use crate::Error;

pub(super) fn fill<C: Campaign>(solution: &mut Solution<C>) -> Result<(), Error> {
    let (mut meter, mut solved) = (solution.meter.clone(), 0);
    for stage in (0..solution.layouts.len()).rev() {
        let layout = &solution.layouts[stage];
        let mut values = Vec::with_capacity(layout.size as usize);
        let mut sweep = Sweep::new(solution, stage);
        let mut rows = Rows::new(layout);
        while let Some((classes, length)) = rows.next() {
            let start = values.len();
            values.resize(start + length, f64::NEG_INFINITY);
            sweep.row(classes, &mut values[start..]);
            meter.budget.done = (solved + values.len()) as f64 / solution.states as f64;
            meter.budget.work(length * sweep.orders.len().max(1) * 8)?;
        }
        solved += values.len();
        solution.values[stage] = values;
    }
    Ok(())
}

/// Counts through the classes of every front but the last, in the layout's order.
struct Rows<'a> {
    layout: &'a Layout,
    classes: Vec<u32>,
    begun: bool,
}

impl<'a> Rows<'a> {
    fn new(layout: &'a Layout) -> Self {
        Self { layout, classes: vec![0; layout.entries.len() - 1], begun: false }
    }

    /// How many classes fit at `depth`, after the current ones before it.
    fn fitting(&self, depth: usize) -> usize {
        let enter = |entry, depth| self.layout.enter(entry, depth, self.classes[depth]);
        self.layout.entries[depth][(0..depth).fold(self.layout.root(), enter).1 as usize].len()
    }

    /// The next row's classes and length.
    fn next(&mut self) -> Option<(&[u32], usize)> {
        let last = self.classes.len();
        let mut stuck = if std::mem::replace(&mut self.begun, true) { Some(last) } else { None };
        loop {
            if let Some(stuck) = stuck {
                let depth = (0..stuck).rev().find(|&depth| self.classes[depth] as usize + 1 < self.fitting(depth))?;
                self.classes[depth] += 1;
                self.classes[depth + 1..].fill(0);
            }
            stuck = (0..=last).find(|&depth| self.fitting(depth) == 0);
            if stuck.is_none() {
                return Some((&self.classes, self.fitting(last)));
            }
        }
    }
}

struct Prepared<'a> {
    /// A bit for each depth that the order acts on.
    acts_on: u32,
    layout: &'a Layout,
    values: &'a [f64],
}

struct Sweep<'a, C> {
    campaign: &'a C,
    nesting: &'a [usize],
    axes: Vec<&'a Axis>,
    /// By depth, then by move.
    matrices: Vec<Vec<Matrix>>,
    orders: Vec<Prepared<'a>>,
    mixed: Vec<f64>,
}

impl<'a, C: Campaign> Sweep<'a, C> {
    fn new(solution: &'a Solution<C>, stage: usize) -> Self {
        let nesting = &solution.nesting[..];
        let orders = solution.stages.orders[stage].iter().map(|order| Prepared {
            acts_on: nesting
                .iter()
                .rev()
                .fold(0, |bits, &front| bits << 1 | u32::from(order.action_on(front).is_some())),
            layout: &solution.layouts[order.next],
            values: &solution.values[order.next],
        });
        let axes = nesting.iter().map(|&front| &solution.charts[front].axes[stage]).collect();
        let matrices = nesting.iter().map(|&front| solution.charts[front].matrices(stage)).collect();
        Self { campaign: solution.campaign, nesting, axes, matrices, orders: orders.collect(), mixed: Vec::new() }
    }

    fn row(&mut self, classes: &[u32], best: &mut [f64]) {
        if self.orders.is_empty() {
            return self.score(classes, best);
        }
        let last = classes.len();
        let open =
            (0..last).fold(0, |bits, depth| bits | u32::from(self.axes[depth].open[classes[depth] as usize]) << depth);
        let open_last = &self.axes[last].open;
        for order in 0..self.orders.len() {
            let acts_on = self.orders[order].acts_on;
            if acts_on & open != 0 {
                self.raise(order, classes, best, |_, _| true);
            } else if acts_on >> last != 0 {
                self.raise(order, classes, best, |class, _| open_last[class]);
            }
        }
        if best.contains(&f64::NEG_INFINITY) {
            self.raise(0, classes, best, |_, best| best == f64::NEG_INFINITY);
        }
    }

    /// Raises each value of the row to what `order` is worth there, where it is `allowed`.
    #[inline]
    fn raise(&mut self, order: usize, classes: &[u32], best: &mut [f64], allowed: impl Fn(usize, f64) -> bool) {
        let last = classes.len();
        let matrix_at = |depth: usize| &self.matrices[depth][self.axes[depth].move_of_order[order]];
        let (next, matrix) = (&self.orders[order], matrix_at(last));
        let mut edges: [&[Edge]; MAX_FRONTS] = [&[]; MAX_FRONTS];
        for (depth, &class) in classes.iter().enumerate() {
            edges[depth] = matrix_at(depth).row(class as usize);
        }
        self.mixed.clear();
        self.mixed.resize(matrix.spans[best.len() - 1] as usize, 0.0);
        mix(next, &edges[..last], 0, next.layout.root(), 1.0, &mut self.mixed);
        for (class, best) in best.iter_mut().enumerate() {
            if allowed(class, *best) {
                let value: f64 = matrix.row(class).iter().map(|&(to, chance)| chance * self.mixed[to as usize]).sum();
                if value > *best {
                    *best = value;
                }
            }
        }
    }

    fn score(&self, classes: &[u32], values: &mut [f64]) {
        let mut results = vec![0; self.axes.len()];
        for (class, value) in (0..).zip(values) {
            for (depth, &class) in classes.iter().chain([&class]).enumerate() {
                results[self.nesting[depth]] = self.axes[depth].results[class as usize];
            }
            *value = self.campaign.score(&results);
        }
    }
}

/// Adds up the next stage's rows that the edges lead to, each by its chance. It recurses over fronts, not states.
fn mix(next: &Prepared, edges: &[&[Edge]], mut depth: usize, mut entry: Entry, chance: f64, sum: &mut [f64]) {
    while let Some(&&[(class, _)]) = edges.get(depth) {
        entry = next.layout.enter(entry, depth, class);
        depth += 1;
    }
    match edges.get(depth) {
        Some(forks) => {
            for &(class, share) in *forks {
                mix(next, edges, depth + 1, next.layout.enter(entry, depth, class), chance * share, sum);
            }
        }
        None => {
            let row = &next.values[entry.0 as usize..][..sum.len()];
            sum.iter_mut().zip(row).for_each(|(sum, value)| *sum += chance * value);
        }
    }
}
