//! The campaign solver must equal the reference solver, which is given the same fronts joined into one model.

use std::ops::ControlFlow;

use oddsmith_engine::acyclic::{self, Campaign, Front, Order, Standing};
use oddsmith_engine::{Dice, Error, Health, Model, Next, Options, RuleError, Side, State, Table, reference};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

/// Swings of `0..=most` damage each. A bruise stays, and adds 1 to later swings.
#[derive(Clone, Copy)]
struct Blow {
    most: i32,
    swings: u8,
    bruises: bool,
}

impl Blow {
    fn swing(self, bruised: bool, table: &mut Table) -> u32 {
        table.roll(Dice::between(0, self.most)) as u32 + u32::from(bruised)
    }
}

struct Dummy {
    health: u32,
    blows: Vec<Blow>,
}

impl Model for Dummy {
    /// Whether it is bruised, the blow under way, and the swings left of it.
    type Control = (bool, usize, u8);

    fn full_health(&self) -> Health {
        [1, self.health]
    }

    fn starts(&self) -> Vec<State<Self::Control>> {
        vec![State::new(self.full_health(), (false, 0, 0))]
    }

    fn step(
        &self,
        &(bruised, blow, left): &Self::Control,
        table: &mut Table,
    ) -> Result<Next<Self::Control>, RuleError> {
        let damage = self.blows[blow].swing(bruised, table);
        table.lose(Side::B, damage);
        Ok(Next::Go((bruised || self.blows[blow].bruises, if left > 1 { blow } else { 0 }, left - 1)))
    }
}

impl Front for Dummy {
    fn begin(&self, resting: &Self::Control, action: usize) -> Self::Control {
        (resting.0, action, self.blows[action].swings)
    }

    fn is_resting(&self, control: &Self::Control) -> bool {
        control.2 == 0
    }

    fn result(&self, health: Health) -> u32 {
        u32::from(health[1] == 0)
    }
}

struct Yard {
    dummies: Vec<Dummy>,
    /// A bit for each token that the order spends, and its actions.
    orders: Vec<(u32, Vec<(usize, usize)>)>,
    /// Out of 100, by the bits of the dummies that are down.
    worth: Vec<u64>,
}

impl Yard {
    fn random(seed: u64, fronts: usize, health: u32, tokens: u32) -> Self {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let blow = |rng: &mut Pcg64| Blow {
            most: rng.random_range(0..3),
            swings: 1 + u8::from(rng.random_bool(0.2)),
            bruises: rng.random_bool(0.3),
        };
        let dummy = |_| Dummy { health: rng.random_range(1..=health), blows: (0..3).map(|_| blow(rng)).collect() };
        let dummies = (0..fronts).map(dummy).collect();
        let order = |index: u32| {
            let (first, wide) = (rng.random_range(0..fronts), rng.random_bool(0.25));
            let hit =
                (0..fronts).filter(|&front| front == first || (wide && (front + index as usize).is_multiple_of(2)));
            let actions = hit.map(|front| (front, rng.random_range(0..3))).collect();
            let extra = if rng.random_bool(0.2) { 1 << rng.random_range(0..tokens) } else { 0 };
            (1 << (index % tokens) | extra, actions)
        };
        let orders = (0..tokens * 2).map(order).collect();
        Self { dummies, orders, worth: (0..1 << fronts).map(|_| rng.random_range(0..=100)).collect() }
    }
}

impl Campaign for Yard {
    type Front = Dummy;
    type Stage = u32;

    fn fronts(&self) -> &[Dummy] {
        &self.dummies
    }

    fn first_stage(&self) -> u32 {
        0
    }

    fn orders(&self, spent: &u32) -> Vec<Order<u32>> {
        let affordable = self.orders.iter().filter(|(tokens, _)| tokens & spent == 0);
        affordable.map(|(tokens, actions)| Order::new(actions.clone(), spent | tokens)).collect()
    }

    fn score(&self, results: &[u32]) -> f64 {
        self.worth[results.iter().rev().fold(0, |bits, down| bits * 2 + *down as usize)] as f64 / 100.0
    }
}

/// The whole yard as one model. Side B's health is 1 more than the bits of the dummies that are standing.
impl Model for Yard {
    type Control = (u32, Vec<(u32, bool)>);

    fn full_health(&self) -> Health {
        [1, 1 << self.dummies.len()]
    }

    fn starts(&self) -> Vec<State<Self::Control>> {
        vec![State::new(self.full_health(), (0, self.dummies.iter().map(|dummy| (dummy.health, false)).collect()))]
    }

    fn step(&self, (spent, dummies): &Self::Control, table: &mut Table) -> Result<Next<Self::Control>, RuleError> {
        let (orders, mut dummies) = (self.orders(spent), dummies.clone());
        let live: Vec<_> = orders.iter().filter(|order| order.actions.iter().any(|hit| dummies[hit.0].0 > 0)).collect();
        if live.is_empty() {
            return Ok(orders.first().map_or(Next::End, |order| Next::Go((order.next, dummies))));
        }
        let order = live[table.choose(Side::A, live.len())];
        for &(front, action) in &order.actions {
            let (blow, (health, bruised)) = (self.dummies[front].blows[action], &mut dummies[front]);
            for _ in 0..blow.swings {
                if *health > 0 {
                    *health = health.saturating_sub(blow.swing(*bruised, table));
                    *bruised |= blow.bruises;
                    table.lose(Side::B, if *health == 0 { 1 << front } else { 0 });
                }
            }
        }
        Ok(Next::Go((order.next, dummies)))
    }

    fn score(&self, ending: Health) -> (u64, u64) {
        (self.worth[self.worth.len() - ending[1] as usize], 100)
    }
}

#[test]
fn best_and_first_play_equal_the_reference() {
    let mut gains = 0;
    for seed in 0..200 {
        let yard = Yard::random(seed, 1 + seed as usize % 5, 4, 1 + seed as u32 % 4);
        let mean = |outcomes: Vec<oddsmith_engine::Outcome>| {
            outcomes[0].endings().expect(|&ending| Model::score(&yard, ending).0 as f64 / 100.0)
        };
        let (best, first) = (mean(reference::solve(&yard).unwrap()), mean(reference::evaluate(&yard, |_| 0).unwrap()));
        let solution = acyclic::solve(&yard, &Options::default()).unwrap();
        let achieved = |course: acyclic::Course| course.endings.expect(|results| Campaign::score(&yard, results));
        assert!((solution.score(&solution.start()) - best).abs() < 1e-12, "seed {seed}");
        assert!((achieved(solution.best_course().unwrap()) - best).abs() < 1e-12, "seed {seed}");
        assert!((achieved(solution.first_course().unwrap()) - first).abs() < 1e-12, "seed {seed}");
        gains += usize::from(best > first + 0.01);
    }
    assert!(gains > 80, "the choices should matter in many of the games");
}

/// Worked by hand: each blow does 0 or 1 to a dummy with 2 health.
#[test]
fn positions_and_courses_follow_the_dice() {
    let dummy = Dummy { health: 2, blows: vec![Blow { most: 1, swings: 1, bruises: false }] };
    let orders = [1, 2, 4].map(|token| (token, vec![(0, 0)])).to_vec();
    let yard = Yard { dummies: vec![dummy], orders, worth: vec![0, 100] };
    let solution = acyclic::solve(&yard, &Options::default()).unwrap();
    assert_eq!(solution.best_course().unwrap().over_after, [0.0, 0.25, 0.5]);
    assert_eq!(solution.best_order(&solution.start()), Some(0));
    assert!(solution.has_choice(&solution.start()));
    assert_eq!(solution.order_scores(&solution.start()), [Some(0.5); 3]);
    let describe = |(position, chance): (acyclic::Position, f64)| match solution.standing(&position, 0) {
        Standing::Open(state) => (*solution.stage(&position), state.health[1], chance, solution.score(&position)),
        Standing::Over(_) => panic!("one blow cannot end it"),
    };
    let after: Vec<_> = solution.after(&solution.start(), 1).into_iter().map(describe).collect();
    assert_eq!(after, [(2, 2, 0.5, 0.25), (2, 1, 0.5, 0.75)]);
    // With 0, 1, 2 and 3 tokens spent, in 1, 3, 3 and 1 ways, it can stand in 1, 2, 3 and 3 ways.
    assert_eq!(solution.states(), 1 + 3 * 2 + 3 * 3 + 3);
    let hit = |position| solution.after(&position, 0)[1].0;
    assert!(!solution.has_choice(&hit(hit(solution.start()))));
}

#[test]
fn a_solve_keeps_to_its_memory_and_can_be_cancelled() {
    let yard = Yard::random(1, 6, 9, 9);
    let mut options = Options::default();
    options.max_memory = 100_000;
    assert!(matches!(acyclic::solve(&yard, &options), Err(Error::Memory { budget: 100_000, .. })));
    let mut options = Options::default();
    options.progress = Some(&|_| ControlFlow::Break(()));
    assert!(matches!(acyclic::solve(&yard, &options), Err(Error::Cancelled)));
}

#[test]
fn stages_that_repeat_and_orders_without_a_front_are_refused() {
    for (order, cause) in [
        ((0, vec![(0, 0)]), "repeat"),
        ((1, vec![(0, 0), (0, 1)]), "once"),
        ((1, vec![]), "once"),
        ((1, vec![(1, 0)]), "once"),
    ] {
        let yard = Yard { orders: vec![order], ..Yard::random(0, 1, 3, 1) };
        let error = acyclic::solve(&yard, &Options::default()).err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
