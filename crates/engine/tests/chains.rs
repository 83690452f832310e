//! The studies of a chain, against the reference solver and sums worked on paper.

use std::ops::ControlFlow;

use num_traits::{One, Zero};
use oddsmith_engine::chain::{Followed, Limited, Outline, Pace, follow_best, nearest};
use oddsmith_engine::{Dice, Error, Fraction, Health, Model, Next, Options, RuleError, Side, State, Table, reference};

/// In its turn a side rolls a die. A 1 to 3 passes the turn, and a 4 does what the variant says. A 5 wounds, and a 6
/// wounds both sides. It may choose to roll a four-sided die instead, which cannot wound.
struct Brawl {
    health: Health,
    on_four: Four,
    may_stall: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Four {
    Again,
    /// The other side gets a roll out of turn.
    Riposte,
    Heal,
    /// The turn goes round and round for ever.
    Freeze,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Control {
    Turn(Side),
    Again(Side),
    Frozen(bool),
    Stuck,
}

impl Model for Brawl {
    type Control = Control;

    fn full_health(&self) -> Health {
        self.health
    }

    fn starts(&self) -> Vec<State<Control>> {
        Side::BOTH.map(|side| State::new(self.health, Control::Turn(side))).into()
    }

    fn step(&self, control: &Control, table: &mut Table) -> Result<Next<Control>, RuleError> {
        let side = match *control {
            Control::Frozen(flip) => return Ok(Next::Go(Control::Frozen(!flip))),
            Control::Stuck => return Ok(Next::Go(Control::Stuck)),
            Control::Turn(_) if !table.mark() => return Ok(Next::End),
            Control::Turn(side) | Control::Again(side) => side,
        };
        let sides = [6, 4][table.choose(side, 1 + usize::from(self.may_stall))];
        match (table.roll(Dice::d(sides)), self.on_four) {
            (4, Four::Again) => return Ok(Next::Go(Control::Again(side))),
            (4, Four::Riposte) => return Ok(Next::Go(Control::Again(side.other()))),
            (4, Four::Freeze) => return Ok(Next::Go([Control::Frozen(false), Control::Stuck][side.index()])),
            (4, Four::Heal) => table.gain(side, 1),
            (5, _) => table.lose(side.other(), 1),
            (6, _) => Side::BOTH.into_iter().for_each(|side| table.lose(side, 1)),
            _ => {}
        }
        Ok(Next::Go(Control::Turn(side.other())))
    }
}

fn pace() -> Pace {
    Pace::new(2, false)
}

/// A goes first one time in four.
fn study<R>(brawl: &Brawl, limit: Option<u32>, study: impl FnOnce(&dyn Followed) -> R) -> R {
    let outline = Outline::duel(["A", "B"].map(String::from), vec![1, 3], pace());
    follow_best(brawl, &outline, limit, &Options::default(), study).unwrap()
}

fn by_reference(model: &impl Model) -> Vec<Fraction> {
    let outcomes = reference::solve::<_, Fraction>(model).unwrap();
    let weights = [1, 3].map(|weight| Fraction::new(weight.into(), 4.into()));
    let whole = oddsmith_engine::Outcome::mix(&weights.into_iter().zip(&outcomes).collect::<Vec<_>>());
    vec![whole.win(Side::A), whole.win(Side::B), whole.draw(), whole.endless()]
}

fn brawls(may_stall: bool) -> impl Iterator<Item = Brawl> {
    let variants = [Four::Again, Four::Riposte, Four::Heal, Four::Freeze].into_iter();
    variants.flat_map(move |on_four| [[1, 1], [3, 2], [3, 4]].map(|health| Brawl { health, on_four, may_stall }))
}

#[test]
fn fractions_equal_the_reference_solvers() {
    for brawl in brawls(false) {
        assert_eq!(study(&brawl, None, |fight| fight.fractions(&Options::default()).unwrap()), by_reference(&brawl));
    }
}

#[test]
fn best_play_under_a_limit_scores_what_the_reference_solver_does() {
    let lead = |chances: Vec<Fraction>| &chances[0] - &chances[1];
    for brawl in brawls(true) {
        let found = study(&brawl, Some(3), |fight| fight.fractions(&Options::default()).unwrap());
        assert_eq!(lead(found), lead(by_reference(&Limited::new(&brawl, pace(), 3))));
    }
}

/// With extra rolls, a turn passes 3 times in 5, wins once and draws once. So after two turns 9/25 is left, the first
/// side has won 1/5 and the second 3/25.
#[test]
fn a_loop_within_a_round_is_solved() {
    let brawl = Brawl { health: [1, 1], on_four: Four::Again, may_stall: false };
    let rounds = study(&brawl, None, |fight| fight.rounds(&|round| round.number == 9, &Options::default()).unwrap());
    assert!((rounds[0].win[0] - (0.2 + 3.0 * 0.12) / 4.0).abs() < 1e-15);
    assert!((rounds[0].draw - 0.32).abs() < 1e-15);
    assert!((rounds[8].left / 0.36_f64.powi(9) - 1.0).abs() < 1e-13);
}

#[test]
fn without_choices_a_round_is_the_fight_stopped_there() {
    for brawl in brawls(false) {
        for round in study(&brawl, None, |fight| fight.rounds(&|round| round.number == 3, &Options::default()).unwrap())
        {
            let stopped = by_reference(&Limited::new(&brawl, pace(), round.number));
            for (found, exact) in [round.win[0], round.win[1]].into_iter().zip(&stopped) {
                assert!((found - nearest(exact)).abs() < 1e-14);
            }
            assert!((round.draw + round.left - nearest(&(&stopped[2] + &stopped[3]))).abs() < 1e-14);
        }
    }
}

#[test]
fn simulation_agrees_and_knows_an_endless_fight() {
    const FIGHTS: u64 = 4000;
    for brawl in brawls(false) {
        let counts = study(&brawl, None, |fight| fight.simulate(5, FIGHTS, &Options::default()).unwrap());
        assert_eq!(counts.iter().sum::<u64>(), FIGHTS);
        for (count, exact) in counts.into_iter().zip(by_reference(&brawl)) {
            let spread = (nearest(&(&exact * (Fraction::one() - &exact))) / FIGHTS as f64).sqrt();
            assert!((count as f64 / FIGHTS as f64 - nearest(&exact)).abs() <= 4.0 * spread);
            assert!(count == 0 || !exact.is_zero());
        }
    }
}

#[test]
fn every_study_keeps_its_budget_and_stops_when_asked() {
    let brawl = Brawl { health: [3, 4], on_four: Four::Riposte, may_stall: false };
    let faults = |options: &Options| {
        study(&brawl, None, |fight| {
            let rounds = fight.rounds(&|round| round.number == 3, options);
            [rounds.err(), fight.export(false, options).err(), fight.fractions(options).err()]
        })
    };
    let mut options = Options::default();
    options.max_memory = 1 << 10;
    assert!(faults(&options).iter().all(|fault| fault.as_ref().is_some_and(Error::is_out_of_memory)));
    options.max_memory = 1 << 17;
    assert_eq!(faults(&options), [None, None, None]);
    options.progress = Some(&|_| ControlFlow::Break(()));
    assert_eq!(faults(&options), [const { Some(Error::Cancelled) }; 3]);
    assert_eq!(study(&brawl, None, |fight| fight.simulate(1, 10_000, &options)), Err(Error::Cancelled));
    assert!(!Error::Cancelled.is_out_of_memory());
}

#[test]
fn a_simulated_fight_follows_best_play() {
    const FIGHTS: u64 = 1000;
    let brawl = Brawl { health: [4, 3], on_four: Four::Freeze, may_stall: true };
    let (counts, exact) = study(&brawl, None, |fight| {
        (fight.simulate(5, FIGHTS, &Options::default()).unwrap(), fight.fractions(&Options::default()).unwrap())
    });
    for (count, exact) in counts.into_iter().zip(exact.iter().map(nearest)) {
        assert!((count as f64 / FIGHTS as f64 - exact).abs() <= 4.0 * (exact * (1.0 - exact) / FIGHTS as f64).sqrt());
    }
}
