//! The factors of the tables' weights: what a pattern shares with its kin, and a rule with the
//! other rules. The weights are in log-odds.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::eval::Weights;
use crate::eval::linear::Tables;
use crate::eval::linear::features::{self, Role, Slot, Stance};
use crate::eval::threats::THREAT_BITS;
use crate::game::{Color, Pattern, Rule, Shape};
use crate::lab::train::factoriser::Factoriser;
use crate::lab::train::trainer::whole;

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
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Topic {
    /// Some of a point's shapes, for a role or, with opposite signs, for both.
    Value(Option<Role>, Vec<Shape>),
    /// Some of the threats held, as bits.
    Threats(usize),
    /// Some of a point's shapes, in one stance.
    Policy(Stance, Role, Vec<Shape>),
    /// A distance, the same in all eight symmetries.
    Closeness(Stance, Role, i32, i32),
}

pub type Factors = Factoriser<(Scope, Topic), 1>;

/// The place of a rule's weight among those of all rules.
pub fn place(rule: Rule, slot: Slot) -> usize {
    rule as usize * Tables::LEN + usize::from(slot)
}

/// Every factor of every rule, for tables that start from nothing.
pub fn factoriser() -> Factors {
    factoriser_of(Rule::ALL, |_| true)
}

/// Only whole patterns and closeness, which is enough for tables that are fitted already, and few
/// enough for the network's small steps.
pub fn adjustments(rules: &[Rule]) -> Factors {
    factoriser_of(rules, |topic| match topic {
        Topic::Value(Some(_), shapes) | Topic::Policy(_, _, shapes) => shapes.len() == 4,
        _ => false,
    })
}

/// Those of closeness, and the wanted ones of patterns and threats.
fn factoriser_of(rules: &[Rule], is_wanted: impl Fn(&Topic) -> bool) -> Factors {
    let mut factors = Factors::new();
    for &rule in rules {
        for color in Color::BOTH {
            // A parameter that all rules share, and a smaller one for this rule's difference.
            let mut add = |slot, topic: Topic, share: f32| {
                if !is_wanted(&topic) {
                    return;
                }
                let by_color = rule == Rule::Renju && !matches!(topic, Topic::Value(None, _));
                let scope = if by_color { Scope::Side(rule, color) } else { Scope::Rule(rule) };
                let smaller = if rule.has_fouls(color) && by_color { share } else { share / 2.0 };
                factors.add(place(rule, slot), (Scope::All, topic.clone()), share);
                factors.add(place(rule, slot), (scope, topic), smaller);
            };
            patterns(color, &mut add);
            threats(color, &mut add);
        }
        closeness(|slot, topic, share| factors.add(place(rule, slot), (Scope::All, topic), share));
    }
    factors
}

fn patterns(color: Color, mut add: impl FnMut(Slot, Topic, f32)) {
    for (pattern, shapes) in Pattern::combinations().enumerate() {
        // An occupied point has four dead lines too, and must add nothing.
        let parts = parts(shapes).filter(|part| part[0] != Shape::Dead);
        for (part, role) in parts.flat_map(|part| ROLES.map(|role| (part.clone(), role))) {
            let (slot, share) = (features::pattern_value(color, pattern, role), value_share(&part));
            // Untouched points must cancel out, or the value would depend on the board's size.
            match role {
                _ if !is_quiet(part[0]) => add(slot, Topic::Value(Some(role), part.clone()), share),
                Role::Moving => add(slot, Topic::Value(None, part.clone()), share),
                Role::Waiting => add(slot, Topic::Value(None, part.clone()), -share),
            }
            for stance in STANCES {
                let slot = features::pattern_policy(stance, color, pattern, role);
                add(slot, Topic::Policy(stance, role, part.clone()), 2.0);
            }
        }
    }
}

/// Each threat alone, each two together, and the whole set.
fn threats(to_move: Color, mut add: impl FnMut(Slot, Topic, f32)) {
    for held in 0..1 << THREAT_BITS {
        let pairs = (0..THREAT_BITS).flat_map(|a| (0..=a).map(move |b| 1 << a | 1 << b));
        let subsets = pairs.filter(|pair| held & pair == *pair).chain([0, held]);
        for subset in BTreeSet::from_iter(subsets) {
            add(features::threat_value(to_move, held), Topic::Threats(subset), 0.5);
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

/// A pattern's shapes one at a time, two at a time, and all together, each strongest first.
fn parts([a, b, c, d]: [Shape; 4]) -> impl Iterator<Item = Vec<Shape>> {
    let singles = [a, b, c, d].map(|shape| vec![shape]);
    let pairs = [[a, b], [a, c], [a, d], [b, c], [b, d], [c, d]].map(Vec::from);
    singles.into_iter().chain(pairs).chain([vec![a, b, c, d]])
}

/// Whether a line has no friendly stone in it.
fn is_quiet(shape: Shape) -> bool {
    (Shape::One..=Shape::WideOne).contains(&shape)
}

/// A position has hundreds of weak shapes and a few strong ones. Scaling their parameters evens
/// out how far one step of each moves the value.
fn value_share(part: &[Shape]) -> f32 {
    let rarity = match part[0] {
        shape if is_quiet(shape) => 0.03,
        Shape::Two | Shape::NarrowTwo | Shape::OpenTwo | Shape::WideTwo => 0.15,
        _ => 0.4,
    };
    if part.len() == 4 { rarity } else { rarity / 3.0 }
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
