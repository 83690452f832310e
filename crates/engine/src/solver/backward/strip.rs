//! Best play in a strip: neighbouring cells of a row that share a layout and cannot reach one another.
//!
//! Given the scores of a few *cuts*, through which every cycle passes, one sweep settles all the other members, and
//! does so for the whole strip in vector lanes. The cuts' own equations are then solved directly, cell by cell, for
//! the options that the sweep took, until a sweep finds nothing better.

use std::ops::Range;

use multiversion::multiversion;

use super::cuts::{cuts, order_around};
use super::sheet::Sheet;
use crate::budget::Budget;
use crate::solver::block::{Block, Exit};
use crate::solver::chain::{Lanes, add_scaled};
use crate::solver::strategy::{TIE, sign};
use crate::{Error, Health};

/// The cuts' equations are a dense matrix.
const MAX_CUTS: usize = 1024;
/// Sweeps that bring a guess close enough for the options to be right first time, as a rule.
const WARMING_SWEEPS: usize = 2;
/// Both sides change options at once, which need not settle. The careful search takes over after this many rounds.
const MAX_ROUNDS: usize = 12;
/// A cycle that is left more rarely than this is also left to the careful search.
const LEAST_PIVOT: f64 = 1e-6;

struct Member {
    node: u32,
    /// 1 if A chooses, and -1 if B does.
    sign: f64,
    options: Range<usize>,
}

struct Choice {
    links: Range<usize>,
    exits: Range<usize>,
    leak: f64,
}

/// A block of one cell, renumbered: first what the cuts lead to, then the cuts, then the rest.
/// Links lead only to earlier members, or to cuts.
pub(super) struct Plan {
    members: Vec<Member>,
    cuts: Range<usize>,
    options: Vec<Choice>,
    links: Vec<(usize, f64)>,
    exits: Vec<Exit>,
    /// Cells of a row that are closer than this cannot reach one another.
    pub(super) independent: usize,
}

impl Plan {
    /// `None` if the cycles need too many cuts. No play may keep the fight in the block for ever.
    pub(super) fn new(block: &Block, budget: &mut Budget) -> Result<Option<Self>, Error> {
        let count = block.members.len();
        let working = (count + block.option_count()) * 2 * size_of::<Lanes<{ super::WIDE }>>();
        budget.check((working + block.edge_count() * size_of::<[Exit; 4]>()) as u64)?;
        let mut links = Vec::new();
        for (from, member) in (0..).zip(&block.members) {
            links.extend(member.options().flat_map(|option| block.links(option)).map(|&(to, _)| (from, to)));
        }
        let Some(cuts) = cuts(count, &links, MAX_CUTS) else { return Ok(None) };
        let (order, first_cut) = order_around(count, &links, &cuts);
        let cuts = first_cut..first_cut + cuts.len();

        let mut numbers = vec![0; count];
        order.iter().enumerate().for_each(|(number, &member)| numbers[member as usize] = number);
        let (members, options, links, exits) = Default::default();
        let mut plan = Self { members, cuts, options, links, exits, independent: usize::MAX };
        for member in order.into_iter().map(|member| &block.members[member as usize]) {
            let first = plan.options.len();
            for option in member.options() {
                let (links, exits) = (plan.links.len(), plan.exits.len());
                plan.links
                    .extend(block.links(option).iter().map(|&(target, chance)| (numbers[target as usize], chance)));
                plan.exits.extend(block.exits(option));
                let (links, exits) = (links..plan.links.len(), exits..plan.exits.len());
                plan.options.push(Choice { links, exits, leak: block.leak(option) });
            }
            plan.members.push(Member { node: member.node, sign: sign(member), options: first..plan.options.len() });
        }
        let along_row = plan.exits.iter().filter(|exit| exit.change[0] == 0 && exit.change[1] != 0);
        plan.independent = along_row.map(|exit| exit.change[1].unsigned_abs().into()).min().unwrap_or(usize::MAX);
        Ok(Some(plan))
    }
}

#[derive(Default)]
pub(super) struct Strip<const N: usize> {
    /// For each option, its exits' chances times their scores.
    exit_worth: Vec<Lanes<N>>,
    scores: Vec<Lanes<N>>,
    /// Each member's option, counted from its first. As wide as the scores, so that they are picked in the same lanes.
    chosen: Vec<[u64; N]>,
    /// What the last sweep made of each cut, which does not replace its score until the sweep is over.
    swept: Vec<Lanes<N>>,
    equations: Equations,
}

/// Solves `count` cells from `health` along the row into `sheet`, unless it returns false.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn solve<const N: usize>(
    strip: &mut Strip<N>,
    plan: &Plan,
    health: Health,
    count: usize,
    sheet: &mut Sheet,
) -> bool {
    strip.gather(plan, health, sheet);
    if !plan.cuts.is_empty() && !strip.settle_cuts(plan, count) {
        return false;
    }
    strip.sweep(plan, plan.cuts.end..plan.members.len());
    for (member, scores) in plan.members.iter().zip(&strip.scores) {
        // A copy of known length needs no call.
        match count == N {
            true => sheet.set_scores(health, member.node, scores),
            false => sheet.set_scores(health, member.node, &scores[..count]),
        }
    }
    let nodes = sheet.grid.nodes as usize;
    let options = sheet.settle(health, count);
    for (member, chosen) in plan.members.iter().zip(&strip.chosen).filter(|(member, _)| member.options.len() > 1) {
        for (lane, chosen) in chosen[..count].iter().enumerate() {
            options[lane * nodes + member.node as usize] = *chosen as u16;
        }
    }
    true
}

// All is inlined, so that it is compiled for the same instructions as `solve`.
impl<const N: usize> Strip<N> {
    #[inline(always)]
    fn gather(&mut self, plan: &Plan, health: Health, sheet: &Sheet) {
        self.exit_worth.resize(plan.options.len(), [0.0; N]);
        self.scores.resize(plan.members.len(), [0.0; N]);
        self.chosen.resize(plan.members.len(), [0; N]);
        self.swept.resize(plan.cuts.len(), [0.0; N]);
        for (worth, option) in self.exit_worth.iter_mut().zip(&plan.options) {
            let mut sum = [0.0; N];
            for exit in &plan.exits[option.exits.clone()] {
                add_scaled(&mut sum, exit.chance, sheet.after(health, exit.change, exit.node));
            }
            *worth = sum;
        }
        // The row below is the first guess.
        for cut in plan.cuts.clone() {
            self.scores[cut] = *sheet.after(health, sheet.row_below(health), plan.members[cut].node);
        }
    }

    #[inline(always)]
    fn settle_cuts(&mut self, plan: &Plan, count: usize) -> bool {
        for _ in 0..WARMING_SWEEPS {
            self.sweep(plan, 0..plan.cuts.end);
            self.scores[plan.cuts.clone()].copy_from_slice(&self.swept);
        }
        let mut unsettled = [true; N];
        for _ in 0..MAX_ROUNDS {
            for lane in (0..count).filter(|&lane| unsettled[lane]) {
                let option = |member: usize| plan.members[member].options.start + self.chosen[member][lane] as usize;
                let Some(exact) = self.equations.solve(plan, option, |option| self.exit_worth[option][lane]) else {
                    return false;
                };
                self.scores[plan.cuts.clone()].iter_mut().zip(exact).for_each(|(scores, exact)| scores[lane] = *exact);
            }
            self.sweep(plan, 0..plan.cuts.end);
            // The scores are those of some play, exactly. If no option betters them, that play is best.
            unsettled = [false; N];
            for (scores, swept) in self.scores[plan.cuts.clone()].iter().zip(&self.swept) {
                for lane in 0..N {
                    unsettled[lane] |= (scores[lane] - swept[lane]).abs() > 4.0 * TIE;
                }
            }
            if !unsettled[..count].contains(&true) {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn worth(&self, plan: &Plan, option: usize) -> Lanes<N> {
        let mut sum = self.exit_worth[option];
        for &(target, chance) in &plan.links[plan.options[option].links.clone()] {
            add_scaled(&mut sum, chance, &self.scores[target]);
        }
        sum
    }

    /// Gives each member in turn the first of its best options.
    #[inline(always)]
    fn sweep(&mut self, plan: &Plan, members: Range<usize>) {
        for number in members {
            let member = &plan.members[number];
            let (mut best, mut chosen) = (self.worth(plan, member.options.start), [0; N]);
            for (option, index) in member.options.clone().zip(0..).skip(1) {
                let worth = self.worth(plan, option);
                for lane in 0..N {
                    let better = member.sign * (worth[lane] - best[lane]) > TIE;
                    best[lane] = if better { worth[lane] } else { best[lane] };
                    chosen[lane] = if better { index } else { chosen[lane] };
                }
            }
            self.chosen[number] = chosen;
            match plan.cuts.contains(&number) {
                true => self.swept[number - plan.cuts.start] = best,
                false => self.scores[number] = best,
            }
        }
    }
}

/// The cuts' equations in one cell.
#[derive(Default)]
struct Equations {
    /// For each cut: the chance that each cut is the next to be reached, the chance of leaving, and what that is worth.
    rows: Vec<f64>,
    /// The chance waiting at each member, and a bit for each that has some.
    waiting: Vec<f64>,
    marks: Vec<u64>,
    scores: Vec<f64>,
}

impl Equations {
    /// The cuts' scores when each member takes its `option`, by elimination without subtraction.
    fn solve(
        &mut self,
        plan: &Plan,
        option: impl Fn(usize) -> usize,
        exit_worth: impl Fn(usize) -> f64,
    ) -> Option<&[f64]> {
        let (count, inner) = (plan.cuts.len(), plan.cuts.start);
        let (leak, worth, width) = (count, count + 1, count + 2);
        self.rows.clear();
        self.rows.resize(count * width, 0.0);
        self.waiting.resize(inner, 0.0);
        self.marks.resize(inner.div_ceil(64), 0);
        for cut in 0..count {
            let (done, rest) = self.rows.split_at_mut(cut * width);
            let row = &mut rest[..width];
            let (mut member, mut chance, mut word) = (inner + cut, 1.0, self.marks.len());
            loop {
                let taken = option(member);
                row[leak] += chance * plan.options[taken].leak;
                row[worth] += chance * exit_worth(taken);
                for &(target, link) in &plan.links[plan.options[taken].links.clone()] {
                    if target >= inner {
                        row[target - inner] += chance * link;
                    } else {
                        self.waiting[target] += chance * link;
                        self.marks[target / 64] |= 1 << (target % 64);
                    }
                }
                // The latest member that has chance waiting can get no more.
                let Some(marked) = self.marks[..word].iter().rposition(|&marks| marks != 0) else { break };
                let bit = self.marks[marked].ilog2() as usize;
                self.marks[marked] ^= 1 << bit;
                (member, word) = (marked * 64 + bit, marked + 1);
                chance = std::mem::take(&mut self.waiting[member]);
            }
            for (known, known_row) in done.chunks_exact(width).enumerate() {
                let weight = row[known];
                if weight > 0.0 {
                    row[known + 1..]
                        .iter_mut()
                        .zip(&known_row[known + 1..])
                        .for_each(|(sum, part)| *sum += weight * part);
                }
            }
            let pivot: f64 = row[cut + 1..=leak].iter().sum();
            if pivot < LEAST_PIVOT {
                return None;
            }
            let scale = 1.0 / pivot;
            row[cut + 1..].iter_mut().for_each(|part| *part *= scale);
        }
        self.scores.resize(count, 0.0);
        for (cut, row) in self.rows.chunks_exact(width).enumerate().rev() {
            let later = row[cut + 1..count].iter().zip(&self.scores[cut + 1..]);
            self.scores[cut] = row[worth] + later.map(|(chance, score)| chance * score).sum::<f64>();
        }
        Some(&self.scores)
    }
}
