//! The sound effects, each a few notes.

use crate::synth::{
    Note,
    Wave::{self, *},
    hertz,
};

pub fn all() -> Vec<(&'static str, Vec<Note>)> {
    let note = |wave, seconds, pitch, volume| Note { wave, start: 0.0, seconds, pitch, volume };
    vec![
        ("jump", vec![note(Square, 0.13, [260.0, 620.0], 0.16)]),
        ("land", vec![note(Noise, 0.07, [1400.0, 500.0], 0.2)]),
        ("dash", vec![note(Noise, 0.2, [9000.0, 1500.0], 0.25)]),
        ("spring", vec![note(Triangle, 0.32, [140.0, 900.0], 0.55)]),
        ("bump", vec![note(Triangle, 0.1, [220.0, 90.0], 0.6)]),
        ("break", vec![note(Noise, 0.28, [2600.0, 300.0], 0.35)]),
        (
            "stomp",
            vec![note(Square, 0.12, [420.0, 110.0], 0.2), note(Noise, 0.06, [3e3, 900.0], 0.2)],
        ),
        (
            "hurt",
            vec![note(Square, 0.36, [560.0, 70.0], 0.2), note(Noise, 0.15, [4e3, 600.0], 0.2)],
        ),
        (
            "splash",
            vec![
                note(Noise, 0.22, [5000.0, 900.0], 0.16),
                note(Triangle, 0.12, [300.0, 700.0], 0.2),
            ],
        ),
        (
            "door",
            vec![note(Noise, 0.5, [500.0, 200.0], 0.35), note(Triangle, 0.5, [70.0, 130.0], 0.5)],
        ),
        ("menu", tune(Triangle, 0.02, &[12])),
        ("coin", tune(Square, 0.05, &[17, 24])),
        ("checkpoint", tune(Triangle, 0.08, &[3, 7, 10, 15])),
        ("power", tune(Square, 0.07, &[-2, 3, 5, 10, 5, 10, 15, 17])),
        ("goal", tune(Square, 0.11, &[3, 7, 10, 15, 12, 15, 17, 22, 22])),
    ]
}

/// Notes in turn, in semitones above 440 Hz. The last rings on.
fn tune(wave: Wave, beat: f32, semitones: &[i8]) -> Vec<Note> {
    let note = |(index, &semitone): (usize, &i8)| Note {
        wave,
        start: index as f32 * beat,
        seconds: beat * if index + 1 == semitones.len() { 4.0 } else { 1.4 },
        pitch: [hertz(semitone); 2],
        volume: if matches!(wave, Square) { 0.13 } else { 0.4 },
    };
    semitones.iter().enumerate().map(note).collect()
}
