//! Dice, scripts, stories and export, on games small enough to work out on paper.

use oddsmith_engine::chain::{Followed, Outline, Pace, follow_best};
use oddsmith_engine::{
    Chance, Dice, Distribution, Fraction, Health, Model, Next, Options, RuleError, Script, Side, Simulator, State,
    Table, moves,
};

/// Plays `step` over and over.
struct Repeat<F> {
    full: Health,
    period: u32,
    step: F,
}

impl<F: Fn(&mut Table) + Sync> Model for Repeat<F> {
    type Control = ();

    fn full_health(&self) -> Health {
        self.full
    }

    fn clock_period(&self) -> u32 {
        self.period
    }

    fn starts(&self) -> Vec<State<()>> {
        vec![State::new(self.full, ())]
    }

    fn step(&self, (): &(), table: &mut Table) -> Result<Next<()>, RuleError> {
        (self.step)(table);
        Ok(Next::Go(()))
    }
}

fn repeat<F: Fn(&mut Table) + Sync>(full: Health, step: F) -> Repeat<F> {
    Repeat { full, period: 1, step }
}

/// B loses what the dice show, and A falls.
fn one_roll(dice: Dice<'static>) -> impl Model<Control = ()> {
    repeat([1, 9], move |table| {
        let roll = table.roll(dice);
        table.lose(Side::B, roll as u32);
        table.lose(Side::A, 1);
    })
}

/// Each set of dice, with the weights of 0, 1, 2 and 3.
const DICE: [(Dice, [u64; 4]); 7] = [
    (Dice::d(3), [0, 1, 1, 1]),
    (Dice::between(2, 3), [0, 0, 1, 1]),
    (Dice::pool(2, 2, 3), [1, 4, 4, 0]),
    (Dice::weighted(&[(3, 1), (1, 0), (0, 2), (2, 1)]), [2, 0, 1, 1]),
    (Dice::fixed(2), [0, 0, 1, 0]),
    (Dice::pool(3, 6, 6), [0, 0, 0, 1]),
    (Dice::pool(3, 0, 6), [1, 0, 0, 0]),
];

#[test]
fn dice_are_listed_sampled_and_scripted_alike() {
    const FIGHTS: usize = 2000;
    for (dice, weights) in DICE {
        let (model, total) = (one_roll(dice), weights.iter().sum());
        let start = &model.starts()[0];
        let listed = moves(&model, start).unwrap().options.remove(0);
        let listed: Distribution<u32, Fraction> =
            listed.into_iter().map(|way| (9 - way.health[1], way.chance)).collect();
        assert_eq!(listed, (0..).zip(weights.map(|weight| Fraction::ratio(weight, total))).collect());
        let mut simulator = Simulator::new(3);
        let rolls: Vec<u32> =
            (0..FIGHTS).map(|_| 9 - simulator.play(&model, start, 1, |_| 0).unwrap().health[1]).collect();
        let is_certain = weights.contains(&total);
        assert_eq!(Script::new(&[]).play(&model, start).unwrap().finished, is_certain, "{dice:?}");
        for (value, weight) in (0..).zip(weights) {
            let (chance, count) = (f64::ratio(weight, total), rolls.iter().filter(|&&roll| roll == value).count());
            let spread = (chance * (1.0 - chance) / FIGHTS as f64).sqrt();
            assert!((count as f64 / FIGHTS as f64 - chance).abs() <= 4.0 * spread, "{value} on {dice:?}");
            assert_eq!(Script::new(&[value as i32]).play(&model, start).is_ok(), weight > 0 && !is_certain);
        }
    }
    for dice in [Dice::between(2, 1), Dice::pool(1, 0, 0), Dice::pool(1, 7, 6), Dice::weighted(&[(1, 0)])] {
        assert!(dice.distribution::<f64>().is_err(), "{dice:?}");
    }
}

/// The difference of two dice of four sides is 0 in 4 ways of 16, and each step away has one way fewer.
#[test]
fn results_that_mean_the_same_are_followed_once() {
    let model = repeat([9, 9], |table| {
        let lead = table.roll_both(Dice::d(4), Dice::d(4), |first, second| first - second);
        table.lose(Side::B, (4 + lead) as u32);
    });
    let ways = moves::<_, Fraction>(&model, &model.starts()[0]).unwrap().options.remove(0);
    assert_eq!(ways.len(), 7);
    for way in ways {
        assert_eq!(way.chance, Fraction::ratio((4 - way.health[1].abs_diff(5)).into(), 16));
    }
}

#[test]
fn a_played_fight_has_a_length_and_keeps_to_its_options() {
    let model = repeat([1, 3], |table| {
        let option = table.choose(Side::A, 2);
        table.count();
        table.count();
        table.lose(Side::B, 1 + option as u32);
        if !table.is_standing(Side::B) {
            table.lose(Side::A, 1);
        }
    });
    let start = &model.starts()[0];
    let play = |steps, option| {
        Simulator::new(1)
            .play(&model, start, steps, |_| option)
            .map(|fight| (fight.health, fight.finished, fight.length))
    };
    assert_eq!(
        [play(9, 0), play(9, 1), play(2, 0)],
        [Ok(([0, 0], true, 6)), Ok(([0, 0], true, 4)), Ok(([1, 1], false, 4))]
    );
    assert!(play(9, 2).is_err());
    assert_eq!(Script::new(&[0, 1]).play(&model, start).unwrap().length, 4);
    assert!(Script::new(&[2]).play(&model, start).is_err());
    assert!(Script::new(&[]).play(&repeat([1, 1], |_| {}), &State::new([1, 1], ())).is_err());
}

#[test]
fn a_position_must_lie_within_the_limits() {
    let is_sound = |full, period, health, clock| {
        let model = Repeat { full, period, step: |_: &mut Table| {} };
        moves::<_, f64>(&model, &State::new(health, ()).at_clock(clock)).is_ok()
    };
    assert!(is_sound([32_767, 2], 1024, [1, 2], 1023));
    assert!(!is_sound([32_768, 2], 1, [1, 2], 0) && !is_sound([2, 2], 1025, [1, 2], 0));
    assert!(!is_sound([2, 2], 3, [1, 3], 0) && !is_sound([2, 2], 3, [0, 2], 0) && !is_sound([2, 2], 3, [1, 2], 3));
}

fn study<R>(model: &impl Model, study: impl FnOnce(&dyn Followed) -> R) -> R {
    let outline = Outline::duel(["Ann", "Bob"].map(String::from), vec![1], Pace::new(1, false));
    follow_best(model, &outline, None, &Options::default(), study).unwrap()
}

/// Each round, of 10 results 1 wins for A, 2 for B, 3 draw and 4 go on.
fn lottery() -> impl Model {
    repeat([1, 1], |table| {
        assert!(table.mark());
        let roll = table.roll(Dice::d(10));
        table.lose(Side::A, (2..=6).contains(&roll).into());
        table.lose(Side::B, matches!(roll, 1 | 4..=6).into());
    })
}

#[test]
fn a_score_counts_a_draw_as_half() {
    let solution = oddsmith_engine::solve(&lottery(), &Options::default()).unwrap();
    let (chances, left) = (solution.outcomes()[0].chances(), solution.outcomes()[0].left_on_a_win());
    assert!((chances.score(Side::A) - 5.0 / 12.0).abs() < 1e-15 && (chances.score(Side::B) - 7.0 / 12.0).abs() < 1e-15);
    assert_eq!((left[Side::A], left[Side::B]), (Some(1.0), Some(1.0)));
    let stalemate = oddsmith_engine::solve(&repeat([1, 1], |_| {}), &Options::default()).unwrap();
    assert_eq!(stalemate.outcomes()[0].chances().score(Side::B), 0.5);
}

#[test]
fn each_round_has_running_totals() {
    let rounds = study(&lottery(), |fight| fight.rounds(&|round| round.number == 2, &Options::default()).unwrap());
    let found = rounds.iter().flat_map(|round| [round.win[0], round.win[1], round.draw, round.over, round.left]);
    let expected = [0.1, 0.2, 0.3, 0.6, 0.4, 0.14, 0.28, 0.42, 0.84, 0.16];
    assert!(rounds.len() == 2 && found.zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-15));
}

#[test]
fn an_export_lists_every_state_and_transition() {
    let drn = study(&lottery(), |fight| fight.export(true, &Options::default()).unwrap());
    let model = "state 0 init action 0 1 : 1 \
        state 1 action 0 1 : 2/5 2 : 1/10 3 : 1/5 4 : 3/10 \
        state 2 win_a action 0 2 : 1 state 3 win_b action 0 3 : 1 state 4 draw action 0 4 : 1";
    let words = drn.text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(words, format!("@type: DTMC @parameters @reward_models @nr_states 5 @nr_choices 5 @model {model}"));
    assert_eq!((drn.states, drn.transitions), (5, 8));
}

#[test]
fn a_story_tells_each_change_in_its_round() {
    let model = repeat([2, 2], |table| {
        assert!(table.mark());
        table.lose(Side::A, 1);
        table.say(Side::A, || "drinks.".to_owned());
        table.gain(Side::A, 1);
        table.lose(Side::B, 1);
    });
    let tale = study(&model, |fight| fight.tell(1).unwrap());
    let lines: Vec<String> = tale.lines.iter().map(|line| format!("{}: {}", line.round.unwrap(), line.text)).collect();
    let round = |number: u32| {
        let last = format!("Bob loses 1, and has {} left.", 2 - number);
        ["Ann loses 1, and has 1 left.", "Ann drinks.", "Ann gains 1, and has 2 left.", &last]
            .map(|text| format!("{number}: {text}"))
    };
    assert_eq!((lines, tale.happened), ([round(1), round(2)].concat(), vec![true, false, false, false]));
}

#[test]
fn the_fallen_do_not_heal_and_a_clock_that_has_moved_is_read_as_it_stands() {
    let step = |table: &mut Table| {
        table.lose(Side::A, 1);
        table.gain(Side::A, 1);
        table.tick();
        let clock = table.clock_within(0, 2);
        table.lose(Side::B, clock);
    };
    let model = Repeat { full: [2, 9], period: 3, step };
    let after =
        |a, clock| moves::<_, f64>(&model, &State::new([a, 9], ()).at_clock(clock)).unwrap().options[0][0].health;
    assert_eq!([after(2, 1), after(2, 2), after(1, 0)], [[2, 7], [2, 9], [0, 8]]);
}

#[test]
fn a_roll_that_the_rules_do_not_explain_is_told_plainly() {
    let model = repeat([1, 1], |table| {
        if table.mark() {
            table.roll_both(Dice::weighted(&[(7, 1)]), Dice::fixed(1), |first, _| first);
        }
    });
    let outline = Outline::duel(["A", "B"].map(String::from), vec![1], Pace::new(1, false));
    let tale = follow_best(&model, &outline, Some(1), &Options::default(), |fight| fight.tell(1).unwrap()).unwrap();
    let lines: Vec<&str> = tale.lines.iter().map(|line| line.text.as_str()).collect();
    assert_eq!(lines, ["Rolled entry 7 of a table.", "The round limit is reached."]);
}
