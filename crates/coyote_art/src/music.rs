//! A slow waltz in A minor. Pitches are in semitones above 440 Hz.

use crate::synth::{Note, Wave, hertz};

const BEAT: f32 = 0.6;
pub const SECONDS: f32 = 3.0 * BEAT * BARS.len() as f32;

/// The bass, and the two notes that answer it.
type Chord = [i8; 3];
const A_MINOR: Chord = [-24, -12, -9];
const C_MAJOR: Chord = [-21, -14, -5];
const D_MINOR: Chord = [-19, -12, -4];
const E_MINOR: Chord = [-17, -14, -10];
const F_MAJOR: Chord = [-16, -12, -9];
const G_MAJOR: Chord = [-26, -14, -10];

/// Each bar's chord, and its melody as pitches with their beats.
const BARS: [(Chord, &[(i8, f32)]); 16] = [
    (A_MINOR, &[(0, 2.0), (3, 1.0)]),
    (A_MINOR, &[(7, 3.0)]),
    (G_MAJOR, &[(5, 1.5), (3, 0.5), (2, 1.0)]),
    (E_MINOR, &[(-2, 3.0)]),
    (F_MAJOR, &[(0, 2.0), (3, 1.0)]),
    (C_MAJOR, &[(7, 1.0), (10, 1.0), (7, 1.0)]),
    (G_MAJOR, &[(5, 3.0)]),
    (G_MAJOR, &[]),
    (F_MAJOR, &[(12, 2.0), (10, 1.0)]),
    (C_MAJOR, &[(7, 3.0)]),
    (D_MINOR, &[(8, 1.5), (7, 0.5), (5, 1.0)]),
    (A_MINOR, &[(3, 2.0), (0, 1.0)]),
    (D_MINOR, &[(5, 2.0), (3, 1.0)]),
    (E_MINOR, &[(2, 2.0), (-2, 1.0)]),
    (A_MINOR, &[(0, 3.0)]),
    (A_MINOR, &[]),
];

pub fn notes() -> Vec<Note> {
    let note = |beat: f32, beats: f32, semitone: i8, volume: f32| Note {
        wave: Wave::Triangle,
        start: beat * BEAT,
        seconds: beats * BEAT,
        pitch: [hertz(semitone); 2],
        volume,
    };
    let mut notes = Vec::new();
    for (bar, ([bass, low, high], melody)) in BARS.into_iter().enumerate() {
        let mut beat = 3.0 * bar as f32;
        notes.extend([
            note(beat, 3.0, bass, 0.5),
            note(beat + 1.0, 1.0, low, 0.2),
            note(beat + 2.0, 1.0, high, 0.2),
        ]);
        for &(semitone, beats) in melody {
            notes.push(note(beat, beats + 0.3, semitone, 0.45));
            beat += beats;
        }
    }
    notes
}
