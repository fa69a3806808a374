//! A piece in a scene. All that follows from its points is worked out again.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{MAX_POINTS, Piece};

#[derive(Serialize, Deserialize)]
pub(super) enum StoredPiece {
    Box { min: Vec2, max: Vec2 },
    Outline { points: Vec<Vec2>, cuts: u64, is_round: bool },
}

impl From<Piece> for StoredPiece {
    fn from(Piece { bounds: Rect { min, max }, outline }: Piece) -> Self {
        outline.map_or(Self::Box { min, max }, |outline| Self::Outline {
            points: outline.points.clone(),
            cuts: outline.cuts,
            is_round: outline.is_round,
        })
    }
}

impl TryFrom<StoredPiece> for Piece {
    type Error = String;

    fn try_from(stored: StoredPiece) -> Result<Self, String> {
        // Cutting an outline into slabs can add a few points to a piece.
        const MOST: usize = 2 * MAX_POINTS;
        match stored {
            StoredPiece::Box { min, max } => Ok(Self::rectangle(Rect { min, max })),
            StoredPiece::Outline { points, cuts, is_round }
                if (1..=MOST).contains(&points.len())
                    && points.iter().all(|point| point.is_finite()) =>
            {
                Ok(Self::outlined(points, cuts, is_round))
            }
            StoredPiece::Outline { .. } => {
                Err(format!("an outline needs 1 to {MOST} finite points"))
            }
        }
    }
}
