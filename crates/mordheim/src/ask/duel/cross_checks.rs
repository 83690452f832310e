//! Seeded random duels with every feature: the solvers and the simulator must agree, and tidying must change nothing.
//! The bounds that tidying rests on are also worked by hand, since few duels come near them.

use oddsmith_engine::{Model, Options, Outcome, Side, Simulator, reference, solve};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use super::Duel;
use super::fight::Fight;
use super::position::{Phase, Position};
use crate::ask::Prepared;
use crate::input::unit::Hold;
use crate::{Catalogue, Scenario};

fn pick(rng: &mut Pcg64, among: Value) -> Value {
    among[rng.random_range(0..among.as_array().unwrap().len())].clone()
}

fn unit(rng: &mut Pcg64, wounds: i32, casts: bool) -> Value {
    let blade = |hands| json!({"damage": [2 * hands + 2, 2 * hands + 3], "hands": hands, "parry": true});
    let skills = json!([
        "Sidestep", "Web of Steel", "Overpower", "Precise Strike", "Fear", "Terror", "Stupidity", "Momentum",
        "Hunter's Patience", "Hand Shot", {"name": "Guard Stance", "sp": 2}, {"name": "Insult", "sp": 3},
    ]);
    let spells = json!(["Visions of Torment", "Sigmar's Might", {"name": "Bolt", "damage": [3, 4]}]);
    json!({
        "wounds": rng.random_range(wounds / 2..=wounds), "op": rng.random_range(3..=if casts { 4 } else { 7 }),
        "sp": rng.random_range(1..=6), "initiative": rng.random_range(0..2), "armour": rng.random_range(0..30),
        "agility": rng.random_range(0..15), "weapon_skill": rng.random_range(0..15), "accuracy": rng.random_range(0..30),
        "leadership": rng.random_range(0..15), "intelligence": rng.random_range(0..15),
        "weapons": pick(rng, json!([[blade(1)], [blade(2)], [blade(1), blade(1)]])),
        "ranged": [{"damage": [3, 3]}],
        "skills": ["Prowl", "Entrenched", "Swift Charge", pick(rng, skills)],
        "spells": if casts { json!([pick(rng, spells)]) } else { json!([]) },
    })
}

fn duel(seed: u64, wounds: i32, with_spells: bool) -> Duel {
    let rng = &mut Pcg64::seed_from_u64(seed);
    let action = pick(rng, json!([null, null, "Charge", "Swift Charge", "Ambush", "Prowl", "Overwatch", "Entrenched"]));
    let plays = || json!(["best", "best", "all-out"]);
    let scenario = json!({
        "a": unit(rng, wounds, with_spells), "b": unit(rng, wounds, false),
        "play": {"a": pick(rng, plays()), "b": pick(rng, plays())},
        "opening": {"action": action, "turns": rng.random_range(0..2)},
        "settings": {"open_wounds_hit": pick(rng, json!([0, 0, 30])), "retest_engaged": rng.random_range(0..2)},
    });
    prepared(&scenario)
}

fn prepared(scenario: &Value) -> Duel {
    match Scenario::from_value(scenario).unwrap().prepare(&Catalogue::default()).unwrap().prepared {
        Prepared::Duel(duel) => *duel,
        other => panic!("{other:?} is no duel"),
    }
}

fn fight(duel: &Duel) -> Fight<'_> {
    Fight::new(duel, duel.play, duel.starts.clone())
}

fn score(outcome: &Outcome) -> f64 {
    outcome.win(Side::A) + (outcome.draw() + outcome.endless()) / 2.0
}

#[test]
fn the_fast_solver_equals_the_reference() {
    for seed in 0..24 {
        let duel = if seed < 22 { duel(seed, 7, false) } else { duel(seed, 2, true) };
        let fight = fight(&duel);
        let (fast, slow) = (solve(&fight, &Options::default()).unwrap(), reference::solve(&fight).unwrap());
        assert!((score(&fast.outcomes()[0]) - score(&slow[0])).abs() < 1e-11, "seed {seed}");
    }
}

#[test]
fn tidying_positions_changes_no_chance() {
    let mut smaller = 0;
    for seed in 100..140 {
        let tidy = if seed == 100 { duel(seed, 3, true) } else { duel(seed, 12, false) };
        let most_open_wounds = tidy.arena.most_open_wounds.map(|most| most + u8::from(most > 0));
        let mut untidy = Duel { stance_costs: [None, None], rounds_op: [false; 2], ..tidy.clone() };
        untidy.arena.most_open_wounds = most_open_wounds;
        let [tidy, untidy] = [tidy, untidy].map(|duel| solve(&fight(&duel), &Options::default()).unwrap());
        assert!((score(&tidy.outcomes()[0]) - score(&untidy.outcomes()[0])).abs() < 1e-12, "seed {seed}");
        smaller += usize::from(tidy.states() < untidy.states());
    }
    assert!(smaller > 30, "tidying should save states");
}

#[test]
fn the_simulator_agrees() {
    const FIGHTS: usize = 2000;
    for seed in 200..212 {
        let duel = if seed == 200 { duel(seed, 5, true) } else { duel(seed, 18, false) };
        let fight = fight(&duel);
        let (solution, mut simulator) = (solve(&fight, &Options::default()).unwrap(), Simulator::new(seed));
        let mut play = || simulator.play(&fight, &fight.starts()[0], 10_000, |state| solution.best_option(state));
        let wins = (0..FIGHTS).filter(|_| Side::A.has_won(play().unwrap().health)).count() as f64 / FIGHTS as f64;
        let exact = solution.outcomes()[0].win(Side::A);
        assert!((wins - exact).abs() <= 4.5 * (exact * (1.0 - exact) / FIGHTS as f64).sqrt() + 1e-3, "seed {seed}");
    }
}

/// Two units that hit at 80 % for 20, with the keys of `a`, `b` and `more` on top.
fn plain(a: Value, b: Value, more: Value) -> Duel {
    let with = |mut base: Value, keys: Value| {
        base.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        base
    };
    let unit = |keys| with(json!({"wounds": 2000, "op": 4, "sp": 4, "weapons": {"damage": [20, 20]}}), keys);
    prepared(&with(json!({"a": unit(a), "b": unit(b)}), more))
}

fn support(lasting: Value) -> Value {
    json!({"name": "Focus", "action": "support", "op": 1, "lasting": lasting})
}

#[test]
fn open_wounds_count_until_they_floor_the_best_hit_chance() {
    let most = |a, b| plain(a, b, json!({"settings": {"open_wounds_hit": 7}})).arena.most_open_wounds[0];
    // The chance is 80, and at best 20 more for a shot at the stunned.
    assert_eq!(most(json!({}), json!({})), 100 / 7 + 1);
    let [keen, open] = [json!({"melee_hit": 10}), json!({"melee_resistance": -25})].map(support);
    assert_eq!(most(json!({"skills": keen}), json!({"skills": open})), 135 / 7 + 1);
    // B is easier to hit while it holds its bow.
    let guard = json!({"damage": [20, 20], "modifiers": {"melee_resistance": 30}});
    assert_eq!(most(json!({}), json!({"weapons": guard, "ranged": {"damage": [20, 20]}})), 100 / 7 + 1);
}

#[test]
fn open_wounds_count_until_the_weakest_crits_would_have_felled() {
    let settings = json!({"settings": {"open_wounds_hit": 1}});
    let most = |wounds: i32, b: &Value| {
        plain(json!({"wounds": wounds}), b.clone(), settings.clone()).arena.most_open_wounds[0]
    };
    let heavy = |op: i32| json!({"op": op, "weapons": {"damage": [20, 20], "hands": 2}});
    // After parries a two-hander's swings cost 1, 2, 3 and 4 OP, and deal 20, 17, 14 and 11.
    for (b, crit) in [
        (json!({"op": 12}), 20),
        (heavy(2), 20),
        (heavy(3), 17),
        (heavy(5), 17),
        (heavy(6), 14),
        (heavy(9), 14),
        (heavy(10), 11),
        (json!({"ranged": {"damage": [3, 3]}}), 3),
    ] {
        assert_eq!([most(9 * crit, &b), most(9 * crit + 1, &b)], [8, 9], "{b}");
    }
}

#[test]
fn spare_op_is_kept_if_it_can_come_to_matter() {
    let rounds = |a, b| plain(a, b, json!({})).rounds_op[0];
    assert!(rounds(json!({}), json!({})));
    for size in [1, -1] {
        for stat in ["dodge_discount", "parry_discount"] {
            assert!(!rounds(json!({"skills": support(json!({stat: size}))}), json!({})), "{stat} {size}");
        }
        assert!(rounds(json!({"skills": support(json!({"op": size}))}), json!({})));
    }
    // Truce takes 10 OP, which leaves some only to a unit that has more.
    let priest = json!({"spells": {"name": "Bolt", "damage": [3, 3]}, "curses": "divine_wrath"});
    assert!(rounds(json!({"op": 10}), priest.clone()) && !rounds(json!({"op": 11}), priest.clone()));
    assert!(!rounds(json!({"op": 10, "skills": support(json!({"op": 1}))}), priest));
    assert!(rounds(json!({"op": 11}), json!({"curses": "divine_wrath"})));
}

#[test]
fn spare_sp_is_kept_if_anything_but_a_stance_can_use_it() {
    let skill =
        |action: &str, sp: i32| json!({"skills": {"name": "Trick", "action": action, "sp": sp, "lasting": {"hit": 5}}});
    let is_tidied = |a| plain(a, json!({}), json!({})).stance_costs[0].is_some();
    assert!(is_tidied(json!({})) && is_tidied(skill("melee", 0)));
    assert!(!is_tidied(skill("melee", 1)) && !is_tidied(skill("support", 1)));
}

#[test]
fn all_out_play_has_a_winner_only_if_its_crits_are_sure_to_hurt() {
    let has_a_winner = |a| plain(a, json!({}), json!({})).has_a_winner(Side::A);
    assert!(has_a_winner(json!({"op": 2})));
    let harmless = json!({"modifiers": {"damage": -100}});
    assert!(![json!({"op": 1}), harmless, json!({"skills": support(json!({"hit": 5}))})].into_iter().any(has_a_winner));
}

/// A waiting unit's OP is cut to the most that its counters could add up to. They cost 2, or 2, 3, 4 with a two-hander.
#[test]
fn a_waiting_unit_keeps_the_op_that_counters_can_use() {
    let kept = |hands: i32, waiting: Value, last_blow: Option<&str>| {
        let b = json!({"op": 12, "weapons": {"damage": [20, 20], "hands": hands, "parry": true}});
        let position = json!({"turn": "a", "attacked": true, "counter": last_blow, "b": waiting});
        let duel = plain(json!({}), b, json!({"position": position}));
        let mut position = duel.starts[0];
        duel.tidy(&mut position);
        [position.fighters[1].op, position.fighters[1].condition.swings]
    };
    assert_eq!(kept(1, json!({"op": 5}), None), [4, 0]);
    assert_eq!(kept(2, json!({"op": 8}), None), [5, 0]);
    // A parry takes 1 off, once for each attempt, and so does one that has just been made.
    assert_eq!(kept(1, json!({"op": 5}), Some("parried")), [5, 0]);
    for (attempts, op) in [(1, 5), (2, 5), (3, 6)] {
        assert_eq!(kept(2, json!({"op": 6, "stance": "parry", "attempts": attempts}), None), [op, 0]);
    }
    assert_eq!(kept(2, json!({"op": 7, "stance": "parry", "attempts": 1}), None), [5, 0]);
    // Tiredness is forgotten once there can be no further swing.
    assert_eq!(kept(2, json!({"op": 2, "swings": 1}), None), [0, 0]);
    assert_eq!(kept(2, json!({"op": 3, "swings": 1}), None), [3, 1]);
    assert_eq!(kept(2, json!({"op": 1, "swings": 1, "stance": "parry"}), None), [0, 1]);
}

#[test]
fn spare_op_is_kept_before_contact_and_where_it_can_matter() {
    let kept = |b: Value, change: fn(&mut Position)| {
        let duel = plain(json!({}), b, json!({"position": {"turn": "a", "b": {"op": 3}}}));
        let mut position = duel.starts[0];
        change(&mut position);
        duel.tidy(&mut position);
        position.fighters[1].op
    };
    assert_eq!(kept(json!({}), |_| {}), 2);
    assert_eq!(kept(json!({}), |position| position.apart = Some(1)), 3);
    assert_eq!(kept(json!({}), |position| position.phase = Phase::Meet), 3);
    assert_eq!(kept(json!({"skills": support(json!({"parry_discount": 1}))}), |_| {}), 3);
}

#[test]
fn an_effect_runs_for_its_turns_or_for_the_next_action() {
    let rush = json!({"name": "Rush", "action": "after_damage", "lasting": {"hit": 5}});
    for (skill, outlasts_an_action) in [(support(json!({"hit": 5})), true), (rush, false)] {
        let duel = plain(json!({"skills": skill}), json!({}), json!({}));
        let (arena, mut fighters) = (&duel.arena, duel.starts[0].fighters);
        let power = arena.warrior(Side::A).powers.last().unwrap();
        assert!(!arena.is_running(&fighters, Side::A, power));
        arena.leave_effect(&mut fighters, Side::A, power);
        assert!(arena.is_running(&fighters, Side::A, power));
        fighters[0].pay([0; 2]);
        assert_eq!(arena.is_running(&fighters, Side::A, power), outlasts_an_action);
    }
}

#[test]
fn an_opening_leaves_the_mover_able_to_act_and_owing_an_attack_unless_it_charged() {
    let armed = json!({"ranged": {"damage": [20, 20]}});
    assert_eq!(plain(armed.clone(), json!({}), json!({})).starts[0].fighters[0].condition.hold, Hold::Melee);
    for action in ["charge", "ambush", "overwatch"] {
        let duel = plain(armed.clone(), json!({}), json!({"opening": action}));
        let (fight, mover) = (fight(&duel), duel.starts[0].turn);
        let mut pending = fight.starts();
        while let Some(state) = pending.pop() {
            let mut position = state.control;
            if position.turn != mover {
                continue;
            }
            assert!(!position.active().condition.stunned, "{action}");
            if matches!(position.phase, Phase::Act | Phase::Counter { .. }) {
                assert_eq!(position.attacked, action == "charge");
            } else {
                let ways = oddsmith_engine::moves::<_, f64>(&fight, &state).unwrap().options.remove(0);
                pending.extend(ways.into_iter().filter_map(|way| way.next));
            }
        }
    }
}
