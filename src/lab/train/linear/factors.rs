//! The factors of the tables' weights: what a rule shares with the other rules, and White with
//! Black. The weights are in log-odds.

use anyhow::{Result, ensure};

use crate::eval::Weights;
use crate::eval::linear::Tables;
use crate::eval::linear::features::{self, Role, Slot, Stance};
use crate::game::{Color, Pattern, Rule, Shape};
use crate::lab::train::factoriser::Factoriser;

/// Those of all rules together.
pub const WEIGHTS: usize = Rule::ALL.len() * Tables::LEN;
/// Closeness to a last move counts up to this far along either axis.
const CLOSE: i32 = 5;
const ROLES: [Role; 2] = [Role::Moving, Role::Waiting];
const STANCES: [Stance; 2] = [Stance::Free, Stance::Defending];

/// Who shares a parameter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Scope {
    All,
    Rule(Rule),
    /// One colour of a rule that treats the colours differently.
    Side(Rule, Color),
}

/// What a parameter is about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Topic {
    /// A point's shapes, for a role.
    Value(Role, [Shape; 4]),
    /// The same, in one stance.
    Policy(Stance, Role, [Shape; 4]),
    /// A distance, the same in all eight symmetries.
    Closeness(Stance, Role, i32, i32),
}

pub type Factors = Factoriser<(Scope, Topic), 1>;

/// The place of a rule's weight among those of all rules.
pub fn place(rule: Rule, slot: Slot) -> usize {
    rule as usize * Tables::LEN + usize::from(slot)
}

/// Those of the patterns and of closeness. The threats' weights are left to the network's biases.
pub fn factoriser() -> Factors {
    let mut factors = Factors::new();
    for &rule in Rule::ALL {
        for color in Color::BOTH {
            // A parameter that all rules share, and a smaller one for this rule's difference.
            patterns(color, |slot, topic, share| {
                let by_color = rule == Rule::Renju;
                let scope = if by_color { Scope::Side(rule, color) } else { Scope::Rule(rule) };
                let smaller = if rule.has_fouls(color) && by_color { share } else { share / 2.0 };
                factors.add(place(rule, slot), (Scope::All, topic), share);
                factors.add(place(rule, slot), (scope, topic), smaller);
            });
        }
        closeness(|slot, topic, share| factors.add(place(rule, slot), (Scope::All, topic), share));
    }
    factors
}

fn patterns(color: Color, mut add: impl FnMut(Slot, Topic, f32)) {
    // An occupied point has four dead lines too, and must add nothing.
    let alive = Pattern::combinations().enumerate().filter(|(_, shapes)| shapes[0] != Shape::Dead);
    for ((pattern, shapes), role) in alive.flat_map(|it| ROLES.map(|role| (it, role))) {
        // Untouched points must go on cancelling out, or the value would depend on the board's size.
        if !is_quiet(shapes[0]) {
            let slot = features::pattern_value(color, pattern, role);
            add(slot, Topic::Value(role, shapes), value_share(shapes[0]));
        }
        for stance in STANCES {
            let slot = features::pattern_policy(stance, color, pattern, role);
            add(slot, Topic::Policy(stance, role, shapes), 2.0);
        }
    }
}

fn closeness(mut add: impl FnMut(Slot, Topic, f32)) {
    for (dx, dy) in (-CLOSE..=CLOSE).flat_map(|dx| (-CLOSE..=CLOSE).map(move |dy| (dx, dy))) {
        let (long, short) = (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()));
        for (stance, role) in STANCES.into_iter().flat_map(|it| ROLES.map(|role| (it, role))) {
            let slot = features::closeness(stance, role, dx, dy);
            add(slot, Topic::Closeness(stance, role, long, short), 2.0);
        }
    }
}

/// Whether a line has no friendly stone in it.
fn is_quiet(shape: Shape) -> bool {
    (Shape::One..=Shape::WideOne).contains(&shape)
}

/// A position has hundreds of weak shapes and a few strong ones. Scaling their parameters evens
/// out how far one step of each moves the value.
fn value_share(strongest: Shape) -> f32 {
    match strongest {
        Shape::Two | Shape::NarrowTwo | Shape::OpenTwo | Shape::WideTwo => 0.15,
        _ => 0.4,
    }
}

/// A learnt weight, in the engine's units.
pub fn whole(weight: f32) -> Result<i16> {
    ensure!(weight.abs() < f32::from(i16::MAX), "the weights diverged: lower --rate");
    Ok(weight.round() as i16)
}

/// A rule's weights as the engine holds them.
pub fn quantize(rule: Rule, weights: &[f32]) -> Result<Tables> {
    let slots = (0..=Slot::MAX).map(|slot| whole(weights[place(rule, slot)] * step(slot)));
    let slots: Vec<i16> = slots.collect::<Result<_>>()?;
    Ok(Tables::from_fn(|slot| slots[usize::from(slot)]))
}

/// One rule's weights in log-odds.
pub fn dequantize(tables: &Tables) -> Vec<f32> {
    (0..=Slot::MAX).map(|slot| f32::from(tables[slot]) / step(slot)).collect()
}

/// What one step of log-odds comes to in the engine.
fn step(slot: Slot) -> f32 {
    let value_step = Weights::VALUE_STEP << Tables::FRACTION_BITS;
    (if features::is_value(slot) { value_step } else { Weights::POLICY_STEP }) as f32
}
