//! A solved campaign: its best orders, and where they lead.

use std::cell::Cell;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::chart::{Axis, Edge};
use super::stages::ORDER_COST;
use super::{Campaign, Chart, Layout, MAX_FRONTS, Meter, Stages, Standing};
use crate::{Chance, Distribution, Error, Model};

/// Orders whose values are this close count as equally good.
const TIE: f64 = 1e-14;

type Control<C> = <<C as Campaign>::Front as Model>::Control;

/// A standing or a class for each front.
type Tuple = [u32; MAX_FRONTS];

/// A stage, and where every front stands. It has meaning only to the [`Solution`] that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    stage: usize,
    standings: Tuple,
}

/// How a campaign turns out under one way of playing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Course {
    /// The chance of each list of the fronts' results.
    pub endings: Distribution<Vec<u32>>,
    /// The chance that every front is over after the first order, after the second, and so on.
    pub over_after: Vec<f64>,
}

/// A solved campaign.
pub struct Solution<'a, C: Campaign> {
    pub(super) campaign: &'a C,
    pub(super) meter: Meter<'a>,
    pub(super) stages: Stages<C::Stage>,
    pub(super) charts: Vec<Chart<Control<C>>>,
    /// The fronts, from the layouts' outermost to their innermost.
    pub(super) nesting: Vec<usize>,
    pub(super) layouts: Vec<Layout>,
    pub(super) values: Vec<Vec<f64>>,
    pub(super) states: u64,
    /// Room for each front's edges, kept to save allocating it.
    pub(super) scratch: Cell<Vec<Vec<Edge>>>,
}

impl<C: Campaign> Solution<'_, C> {
    /// The number of states that were solved.
    pub fn states(&self) -> u64 {
        self.states
    }

    /// The position before the first order.
    pub fn start(&self) -> Position {
        Position { stage: 0, standings: [0; MAX_FRONTS] }
    }

    /// A position's stage.
    pub fn stage(&self, position: &Position) -> &C::Stage {
        &self.stages.stages[position.stage]
    }

    /// Where one front stands in a position.
    pub fn standing(&self, position: &Position, front: usize) -> &Standing<Control<C>> {
        &self.charts[front].log.standings[position.standings[front] as usize]
    }

    /// The mean score under best play from a position.
    pub fn score(&self, position: &Position) -> f64 {
        self.value(position.stage, &self.classes(position))
    }

    /// The index of the order to give, unless there is none that can be chosen.
    pub fn best_order(&self, position: &Position) -> Option<usize> {
        self.best(position.stage, &self.classes(position))
    }

    /// Whether any order can be chosen in a position.
    pub fn has_choice(&self, position: &Position) -> bool {
        self.choices(position.stage, &self.classes(position)).next().is_some()
    }

    /// For each order that can be chosen, the mean score if it is given and best play follows.
    pub fn order_scores(&self, position: &Position) -> Vec<Option<f64>> {
        let (stage, classes) = (position.stage, self.classes(position));
        let mut scores = vec![None; self.stages.orders[stage].len()];
        self.choices(stage, &classes).for_each(|order| scores[order] = Some(self.worth(stage, &classes, order)));
        scores
    }

    /// Where one of a position's orders can lead, with the chances.
    pub fn after(&self, position: &Position, order: usize) -> Vec<(Position, f64)> {
        let order = &self.stages.orders[position.stage][order];
        let edges = |(front, chart): (usize, &Chart<_>)| {
            chart.log.after(position.standings[front], order.action_on(front)).collect::<Vec<_>>()
        };
        let edges: Vec<Vec<Edge>> = self.charts.iter().enumerate().map(edges).collect();
        let mut found = Vec::new();
        combine(&edges, |standings, chance| found.push((Position { stage: order.next, standings }, chance)));
        found
    }

    /// How the campaign turns out under best play.
    pub fn best_course(&self) -> Result<Course, Error> {
        let course = self.follow(|stage, classes| self.best(stage, classes))?;
        let achieved = course.endings.expect(|results| self.campaign.score(results));
        if (achieved - self.score(&self.start())).abs() > 1e-11 { Err(Error::Imprecise) } else { Ok(course) }
    }

    /// How the campaign turns out if the first order that can be chosen always is.
    pub fn first_course(&self) -> Result<Course, Error> {
        self.follow(|stage, classes| self.choices(stage, classes).next())
    }

    fn axis(&self, stage: usize, front: usize) -> &Axis {
        &self.charts[front].axes[stage]
    }

    fn classes(&self, position: &Position) -> Tuple {
        let mut classes = position.standings;
        for (front, class) in classes.iter_mut().enumerate().take(self.charts.len()) {
            *class = self.axis(position.stage, front).classes[*class as usize];
        }
        classes
    }

    fn value(&self, stage: usize, classes: &Tuple) -> f64 {
        let layout = &self.layouts[stage];
        let enter = |entry, (depth, &front): (usize, &usize)| layout.enter(entry, depth, classes[front]);
        self.values[stage][self.nesting.iter().enumerate().fold(layout.root(), enter).0 as usize]
    }

    fn is_open(&self, stage: usize, classes: &Tuple, front: usize) -> bool {
        self.axis(stage, front).open[classes[front] as usize]
    }

    fn choices(&self, stage: usize, classes: &Tuple) -> impl Iterator<Item = usize> {
        let orders = &self.stages.orders[stage];
        (0..orders.len())
            .filter(move |&order| orders[order].actions.iter().any(|&(front, _)| self.is_open(stage, classes, front)))
    }

    fn spread(&self, stage: usize, classes: &Tuple, order: usize, visit: impl FnMut(Tuple, f64)) {
        let mut edges = self.scratch.take();
        edges.resize(self.charts.len(), Vec::new());
        for (front, row) in edges.iter_mut().enumerate() {
            self.charts[front].edges(stage, order, classes[front], row);
        }
        combine(&edges, visit);
        self.scratch.set(edges);
    }

    fn worth(&self, stage: usize, classes: &Tuple, order: usize) -> f64 {
        let (next, mut worth) = (self.stages.orders[stage][order].next, 0.0);
        self.spread(stage, classes, order, |to, chance| worth += chance * self.value(next, &to));
        worth
    }

    fn best(&self, stage: usize, classes: &Tuple) -> Option<usize> {
        let (enough, mut best) = (self.value(stage, classes) - TIE, None);
        for order in self.choices(stage, classes) {
            let worth = self.worth(stage, classes, order);
            if worth >= enough {
                return Some(order);
            }
            best = best.filter(|&(_, most)| most >= worth).or(Some((order, worth)));
        }
        best.map(|(order, _)| order)
    }

    fn follow(&self, policy: impl Fn(usize, &Tuple) -> Option<usize>) -> Result<Course, Error> {
        let mut meter = self.meter.clone();
        meter.budget.done = 1.0;
        let fronts = self.charts.len();
        let mut wave = FxHashMap::from_iter([((0, self.classes(&self.start())), 1.0)]);
        let (mut endings, mut over_after, mut booked) = (BTreeMap::new(), Vec::new(), 0);
        for _ in 0..self.stages.budgets.iter().max().map_or(0, |most| most / ORDER_COST) {
            for ((stage, classes), chance) in std::mem::take(&mut wave) {
                let order = policy(stage, &classes).unwrap_or(0);
                match self.stages.orders[stage].get(order) {
                    Some(given) => self.spread(stage, &classes, order, |to, share| {
                        *wave.entry((given.next, to)).or_default() += chance.and(&share);
                    }),
                    None => *wave.entry((stage, classes)).or_default() += chance,
                }
                // Two waves are held at once, each in a table that is up to half empty.
                meter.take::<[(usize, Tuple, f64); 4]>(wave.len().saturating_sub(booked) as u64)?;
                booked = booked.max(wave.len());
                meter.budget.work(1 << 10)?;
            }
            let is_over = |stage, classes: &Tuple| (0..fronts).all(|front| !self.is_open(stage, classes, front));
            let mut sums = [0.0; 2];
            wave.iter().for_each(|((stage, classes), chance)| sums[usize::from(is_over(*stage, classes))] += chance);
            over_after.push(sums[1].share(sums[0]));
        }
        for ((stage, classes), chance) in wave {
            let results = (0..fronts).map(|front| self.axis(stage, front).results[classes[front] as usize]);
            *endings.entry(results.collect::<Vec<u32>>()).or_insert(0.0) += chance;
        }
        Ok(Course { endings: endings.into_iter().collect(), over_after })
    }
}

/// Visits every way of taking one edge for each front.
fn combine(edges: &[Vec<Edge>], mut visit: impl FnMut(Tuple, f64)) {
    let mut taken = [0; MAX_FRONTS];
    loop {
        let (mut tuple, mut chance) = ([0; MAX_FRONTS], 1.0);
        for (front, edges) in edges.iter().enumerate() {
            let edge = edges[taken[front]];
            (tuple[front], chance) = (edge.0, chance.and(&edge.1));
        }
        visit(tuple, chance);
        let Some(front) = (0..edges.len()).find(|&front| taken[front] + 1 < edges[front].len()) else {
            return;
        };
        taken[front] += 1;
        taken[..front].fill(0);
    }
}
