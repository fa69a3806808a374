//! Numbers for JSON output.

use bevy::prelude::*;
use serde_json::{Value, json};

/// Widening an `f32` would print digits that it never had.
pub fn number(value: f32) -> Value {
    json!(value.to_string().parse::<f64>().ok())
}

pub fn pair(value: Vec2) -> Value {
    json!([number(value.x), number(value.y)])
}
