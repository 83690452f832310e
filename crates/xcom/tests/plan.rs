//! Small plans that are worked by hand. Without a graze band, each aim is simply the chance of a kill.

mod common;

use common::{ask, assert_near, assert_noted};
use serde_json::{Value, json};

fn plan(keys: &str) -> Value {
    ask("plan", &format!("graze_band = 0; {keys}"))
}

const PAIR: &str = "enemies = [{ name = 'Near', hp = 1 }, { name = 'Far', hp = 1 }]
    soldiers = [
        { name = 'Ana', weapon.damage = 1, attacks = [{ targets = [{ name = 'Near', aim = 80 }, { name = 'Far', aim = 60 }] }] },
        { name = 'Ben', weapon.damage = 1, attacks = [{ target = 'Near', aim = 50 }] },
    ]";

#[test]
fn each_objective_has_its_own_best_play() {
    // Ben fires first, and Ana takes Far if he kills, or else the better shot.
    let most = plan(PAIR);
    assert_near(&most["best"]["value"], 0.5 * 1.6 + 0.5 * 0.8);
    assert_near(&most["as_listed"]["value"], 0.9);
    assert_near(&most["gain"], 0.3);
    let first = &most["instructions"]["first"];
    let texts = json!([first["text"], first["then"][0]["text"], first["then"][1]["text"]]);
    let expected = [
        "First, Ben uses 1 damage on Near.",
        "If Near is dead, Ana uses 1 damage on Far.",
        "Otherwise, Ana uses 1 damage on Near.",
    ];
    assert_eq!(texts, json!(expected));

    let all = plan(&format!("objective = 'kill all'; {PAIR}"));
    assert_near(&all["best"]["value"], 0.3);
    assert_eq!(all["as_listed"]["value"], 0.0);
    // Once all cannot be killed, it still plays for kills.
    assert_near(&all["best"]["mean_kills"], 1.2);
    assert_near(&plan(&format!("target = 'far'; {PAIR}"))["best"]["value"], 0.6);
    assert_near(&plan(&format!("target = 'near'; {PAIR}"))["best"]["value"], 0.9);
}

#[test]
fn the_safest_plan_kills_the_dangerous_enemy() {
    let keys = "enemies = [
            { name = 'Weak', hp = 1, aim = 100, weapon.damage = 2 },
            { name = 'Strong', hp = 1, aim = 80, weapon.damage = 5 },
        ]
        soldiers = [{ hp = 5, weapon.damage = 1, attacks = [{ targets = [{ name = 'Weak', aim = 90 }, { name = 'Strong', aim = 50 }] }] }]";
    let safest = plan(&format!("objective = 'safest'; {keys}"));
    assert_near(&safest["best"]["value"], 0.5 * 0.8);
    assert_near(&safest["as_listed"]["value"], 0.8);
    assert_near(&safest["gain"], 0.4);
    assert_near(&plan(keys)["best"]["lose_soldier"], 0.8);
    assert_noted(&plan(PAIR), "Return fire is left out");
}

#[test]
fn survivors_focus_their_fire_where_it_can_kill() {
    // Both must hit one soldier: 50 % each in the open, against 20 % in low cover.
    let keys = "objective = 'safest'; enemies = [{ hp = 9, aim = 50, crit = -40, flank_crit = 40, weapon.damage = 2, count = 2 }]
        soldiers = [{ hp = 4, aim = 0, weapon.damage = 1, cover = 'low' }, { hp = 4, aim = 0, weapon.damage = 1, cover = 'none' }]";
    assert_near(&plan(keys)["best"]["value"], 0.25);
}

#[test]
fn a_blast_hits_all_its_targets_and_shreds_first() {
    let keys = "objective = 'kill_all'; enemies = [{ unit = 'Muton', hp = 6, armour = 2 }, { name = 'Drone', hp = 2 }]
        soldiers = [
            { name = 'Ana', weapon.damage = 5, attacks = [{ aim = 70, target = 'Muton' }] },
            { name = 'Ben', attacks = [{ name = 'a grenade', weapon = { kind = 'explosive', damage = 2, shred = 2 }, targets = ['Muton', 'Drone'] }] },
        ]";
    let plan = plan(keys);
    assert_near(&plan["best"]["value"], 0.7);
    assert_eq!(plan["as_listed"]["value"], 0.0);
    assert_eq!(plan["instructions"]["first"]["text"], "First, Ben uses a grenade on Muton and Drone.");
}

#[test]
fn some_abilities_leave_a_second_action() {
    let kills = |first: &str, second: &str| {
        let soldier =
            format!("{{ weapon.damage = 1, attacks = [{{ aim = 50, ability = \"{first}\" }}, {{ {second} }}] }}");
        plan(&format!("enemies = [{{ name = 'A', hp = 1 }}, {{ name = 'B', hp = 1 }}]; soldiers = [{soldier}]"))["best"]
            ["value"]
            .take()
    };
    let blade = "aim = 80, weapon = { damage = 1, kind = 'melee' }";
    assert_near(&kills("Light 'Em Up", blade), 1.3);
    assert_near(&kills("Light 'Em Up", &format!("{blade}, both_actions = true")), 1.0);
    assert_near(&kills("Double Tap", blade), 1.0);
    assert_near(&kills("Double Tap", "aim = 70"), 1.2);
}

/// The blast kills each soldier 1 time in 3. That is more kills than the shot's 60 %, but at least one only 5 times in 9.
#[test]
fn survivors_play_for_a_kill_and_not_for_the_most() {
    let blast = "{ weapon = { kind = 'explosive', damage = 2, spread = 1 }, targets = ['Ana', 'Ben'] }";
    let keys = format!(
        "enemies = [{{ hp = 9, attacks = [{blast}, {{ aim = 60, weapon.damage = 3 }}] }}]
        soldiers = [{{ name = 'Ana', hp = 3, aim = 0, weapon.damage = 1 }}, {{ name = 'Ben', hp = 3, aim = 0, weapon.damage = 1 }}]"
    );
    assert_near(&plan(&keys)["best"]["lose_soldier"], 0.6);
}
