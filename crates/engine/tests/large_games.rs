//! Games that are large enough to be solved a diagonal at a time, or by several threads.

use std::ops::ControlFlow;
use std::sync::Mutex;

use oddsmith_engine::{
    Dice, Error, Health, Model, Next, Options, Outcome, Progress, RuleError, Side, Solution, State, Table, Transition,
    moves, reference, solve,
};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

/// Runs of blows without choices or healing, drawn from the seed. Control state 0 is only a start.
struct Battle {
    seed: u64,
    starts: u32,
}

const BLOWS: u32 = 4;

impl Model for Battle {
    type Control = u32;

    fn full_health(&self) -> Health {
        [[24, 26], [33, 18], [5, 40], [40, 3]][self.seed as usize / 3 % 4]
    }

    fn clock_period(&self) -> u32 {
        1 + (self.seed % 2) as u32
    }

    fn starts(&self) -> Vec<State<u32>> {
        let start = |index: u32| {
            let [a, b] = self.full_health();
            let health = [a - index / 3 % a, b - index / 4 * 5 % b];
            State::new(health, index % (BLOWS + 1)).at_clock(index / 2 % self.clock_period())
        };
        (0..self.starts).map(start).collect()
    }

    fn step(&self, &control: &u32, table: &mut Table) -> Result<Next<u32>, RuleError> {
        let weak = match control {
            1 => table.health_within(Side::A, 2, 3) == 2,
            3 if self.seed.is_multiple_of(3) => table.health_within(Side::B, 1, 2) == 1,
            _ => false,
        };
        let hits = table.roll(Dice::pool(1 + u32::from(self.seed.is_multiple_of(5)), 1 + u32::from(!weak), 4)) as u32;
        let rng = &mut Pcg64::seed_from_u64(self.seed << 8 | u64::from(control << 4 | hits));
        let target = Side::BOTH[usize::from(control <= BLOWS / 2)];
        table.lose(target, hits);
        match rng.random_range(0..30) {
            0 if hits > 0 => return Ok(Next::End),
            1 | 2 => table.lose(target.other(), 1),
            3 | 4 => return Ok(Next::Go(rng.random_range(1..=BLOWS))),
            5..20 => table.count(),
            _ => {}
        }
        if control == BLOWS {
            table.tick();
        }
        Ok(Next::Go(control % BLOWS + 1))
    }
}

#[track_caller]
fn assert_same(fast: &[Outcome], slow: &[Outcome], seed: u64) {
    let near = |left: f64, right: f64| (left - right).abs() <= 1e-11 * right.abs();
    assert_eq!(fast.len(), slow.len());
    for (fast, slow) in fast.iter().zip(slow) {
        assert_eq!(fast.endings().iter().count(), slow.endings().iter().count(), "seed {seed}");
        let mut pairs = fast.endings().iter().zip(slow.endings().iter());
        assert!(pairs.all(|(left, right)| left.0 == right.0 && near(*left.1, *right.1)), "seed {seed}");
        assert!(near(fast.length().unwrap_or(-1.0), slow.length().unwrap_or(-1.0)), "seed {seed}");
    }
}

fn with_threads<M: Model<Control = u32> + Sync>(threads: usize, game: &M, options: &Options) -> Solution<u32> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| solve(game, options)).unwrap()
}

#[test]
fn diagonals_equal_the_reference() {
    for game in (0..36).map(|seed| Battle { seed, starts: 1 + (seed % 7) as u32 }) {
        assert_same(
            solve(&game, &Options::default()).unwrap().outcomes(),
            &reference::solve(&game).unwrap(),
            game.seed,
        );
    }
}

#[test]
fn starts_that_are_shared_among_threads_equal_the_reference_and_one_thread() {
    let game = Battle { seed: 1, starts: 200 };
    let [alone, shared] = [1, 3].map(|threads| with_threads(threads, &game, &Options::default()));
    assert_same(shared.outcomes(), &reference::solve(&game).unwrap(), game.seed);
    assert_eq!((alone.outcomes(), alone.states()), (shared.outcomes(), shared.states()));
}

/// A hits at all but one attempt in 10,000, and B at only one.
struct Rout;

impl Model for Rout {
    type Control = u32;

    fn full_health(&self) -> Health {
        [120, 120]
    }

    fn starts(&self) -> Vec<State<u32>> {
        vec![State::new(self.full_health(), 0)]
    }

    fn step(&self, &side: &u32, table: &mut Table) -> Result<Next<u32>, RuleError> {
        if table.chance([9999, 1][side as usize], 10_000) {
            table.lose(Side::BOTH[1 - side as usize], 1);
        }
        Ok(Next::Go(1 - side))
    }
}

/// Either side can win with any health left, though B's best win has a chance of about 1e-960.
#[test]
fn no_ending_rounds_to_impossible_on_a_diagonal() {
    let solution = solve(&Rout, &Options::default()).unwrap();
    assert_eq!(solution.outcomes()[0].endings().iter().count(), 240);
    assert!(solution.outcomes()[0].win(Side::B) < 1e-140);
}

/// Each side picks a sure blow or a heavy one, or passes. A loses at least 9 at once, so rows can be solved together.
struct Brawl {
    /// The least that B loses, which decides whether a row is solved in strips or cell by cell.
    least: u32,
    /// Whether A's blows heal it, so that no two rows are independent.
    drains: bool,
}

impl Model for Brawl {
    type Control = u32;

    fn full_health(&self) -> Health {
        [330, 300]
    }

    fn clock_period(&self) -> u32 {
        4
    }

    fn starts(&self) -> Vec<State<u32>> {
        vec![State::new(self.full_health(), 0)]
    }

    fn step(&self, &side: &u32, table: &mut Table) -> Result<Next<u32>, RuleError> {
        let (own, least) = (Side::BOTH[side as usize], [self.least, 9][side as usize]);
        let desperate = table.health_within(own, 100, 101) == 100;
        let (hits, blow) = match table.choose(own, 2) {
            0 => (6 + table.clock_within(0, 1), Dice::between(least as i32, 14)),
            _ => (2 + u32::from(desperate), Dice::between(30, 31)),
        };
        if table.chance(hits, 10) {
            let loss = table.roll(blow);
            table.lose(own.other(), loss as u32);
            table.gain(own, u32::from(self.drains && own == Side::A));
        }
        table.tick();
        Ok(Next::Go(1 - side))
    }
}

/// No play is endless, so the scores are right if each is that of its best option (Bellman's equations).
#[test]
fn rows_that_are_shared_among_threads_are_best_play_and_equal_one_thread() {
    for game in [Brawl { least: 1, drains: false }, Brawl { least: 10, drains: false }] {
        let [alone, shared] = [1, 3].map(|threads| with_threads(threads, &game, &Options::default()));
        assert_eq!((alone.outcomes(), alone.states()), (shared.outcomes(), shared.states()));
        let after = |way: &Transition<u32>| match &way.next {
            Some(next) => way.chance * shared.score(next).unwrap(),
            None => way.chance * f64::from(Side::A.has_won(way.health)),
        };
        let healths = (1..=330).flat_map(|a| (1 + a % 17..=300).step_by(17).map(move |b| [a, b]));
        let states = healths.zip(0..).map(|(health, index)| State::new(health, index % 2).at_clock(index / 2 % 4));
        let mut taken = [0; 2];
        for (state, score) in states.filter_map(|state| shared.score(&state).map(|score| (state, score))) {
            let options = moves(&game, &state).unwrap().options;
            let worths: Vec<f64> = options.iter().map(|ways| ways.iter().map(after).sum()).collect();
            let best = if state.control == 0 { worths[0].max(worths[1]) } else { worths[0].min(worths[1]) };
            let option = shared.best_option(&state);
            assert!((score - best).abs() < 1e-12 && (worths[option] - best).abs() < 1e-12, "{state:?}");
            assert_eq!((alone.score(&state), alone.best_option(&state)), (Some(score), option));
            taken[option] += 1;
        }
        assert!(taken.iter().all(|&times| times > 500), "{taken:?}");
    }
}

#[test]
fn shared_solves_report_progress_stop_when_asked_and_keep_their_budget() {
    let (seen, mut options) = (Mutex::new(Vec::new()), Options::default());
    let note = |progress: Progress| {
        seen.lock().unwrap().push(progress.done);
        ControlFlow::Continue(())
    };
    options.progress = Some(&note);
    with_threads(3, &Brawl { least: 10, drains: false }, &options);
    let seen = seen.lock().unwrap().clone();
    assert!(seen.is_sorted() && seen.iter().any(|done| (0.1..0.5).contains(done)) && seen[seen.len() - 1] <= 1.0);

    let stop = |_| ControlFlow::Break(());
    options.progress = Some(&stop);
    assert!(matches!(solve(&Brawl { least: 10, drains: false }, &options), Err(Error::Cancelled)));
    assert!(matches!(solve(&Battle { seed: 1, starts: 2000 }, &options), Err(Error::Cancelled)));

    // With too little memory for its diagonals, a fight is solved cell by cell. With less still, it is refused.
    let (game, mut options) = (Battle { seed: 1, starts: 200 }, Options::default());
    options.max_memory = 1 << 19;
    assert_same(solve(&game, &options).unwrap().outcomes(), with_threads(1, &game, &Options::default()).outcomes(), 1);
    options.max_memory = 1 << 14;
    assert!(matches!(solve(&game, &options), Err(Error::Memory { .. })));
}

/// Two turns alternate. A blow takes `least` or one more, and may be chosen. `heals` joins cells into blocks.
struct Plain {
    full: Health,
    least: u32,
    options: usize,
    heals: bool,
}

impl Model for Plain {
    type Control = u32;

    fn full_health(&self) -> Health {
        self.full
    }

    fn starts(&self) -> Vec<State<u32>> {
        vec![State::new(self.full, 0); 2]
    }

    fn step(&self, &side: &u32, table: &mut Table) -> Result<Next<u32>, RuleError> {
        let own = Side::BOTH[side as usize];
        let more = table.choose(own, self.options) as u32;
        match table.chance(1, 2 + more) {
            true => table.lose(own.other(), [self.least, 1][side as usize] + more),
            false => table.gain(own, self.heals.into()),
        }
        Ok(Next::Go(1 - side))
    }
}

/// Each has two states in every cell that it can reach. With blows of 2 and 3, B never stands at 39.
#[test]
fn every_way_of_solving_counts_its_states() {
    for (full, least, options, heals, cells) in [
        ([5, 4], 1, 1, false, 20),
        ([50, 40], 1, 1, false, 2000),
        ([5, 4], 1, 2, false, 20),
        ([5, 40], 2, 2, false, 5 * 39),
        ([5, 4], 1, 2, true, 20),
    ] {
        let solution = solve(&Plain { full, least, options, heals }, &Options::default()).unwrap();
        assert_eq!(solution.states(), 2 * cells, "{full:?} {least} {options} {heals}");
    }
}

/// Each side needs 900 hits at a half, so its turns are negative binomial. A wins unless it needs more than B.
#[test]
fn a_race_that_takes_several_meetings_of_the_threads_has_its_closed_form() {
    let next = |chance: &mut f64, turns: i32| {
        Some(std::mem::replace(chance, *chance * f64::from(turns) / f64::from(turns - 899) / 2.0))
    };
    let tie: f64 = (900..4000).scan(0.5_f64.powi(900), next).map(|chance| chance * chance).sum();
    let solution = solve(&Plain { full: [900; 2], least: 1, options: 1, heals: false }, &Options::default()).unwrap();
    assert!((solution.outcomes()[0].win(Side::A) - (1.0 + tie) / 2.0).abs() < 1e-12);
}

/// If a row were solved before one that it leads to, the play would not achieve its score, and the solve would fail.
#[test]
fn rows_that_healing_ties_together_are_not_shared() {
    assert!(solve(&Brawl { least: 10, drains: true }, &Options::default()).is_ok());
}

/// A round is two blows by A and one by B, which hit 1, 2 and 3 times in 4. At its last gasp, B hits hard.
struct Pair;

impl Model for Pair {
    type Control = u32;

    fn full_health(&self) -> Health {
        [17, 24]
    }

    fn starts(&self) -> Vec<State<u32>> {
        vec![State::new(self.full_health(), 0)]
    }

    fn step(&self, &blow: &u32, table: &mut Table) -> Result<Next<u32>, RuleError> {
        let hit = table.chance(1 + blow, 4);
        let size = if blow == 2 && table.health_within(Side::B, 2, 3) == 2 { 6 } else { 1 };
        table.lose(if blow < 2 { Side::B } else { Side::A }, u32::from(hit) * size);
        Ok(Next::Go((blow + 1) % 3))
    }
}

/// Folding A's two blows into one step merges a hit and a miss with a miss and a hit.
#[test]
fn folded_blows_equal_the_reference() {
    assert_same(solve(&Pair, &Options::default()).unwrap().outcomes(), &reference::solve(&Pair).unwrap(), 0);
}
