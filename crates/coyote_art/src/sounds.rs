//! The sound effects, each a few notes of a tiny synthesiser.

use std::io::Cursor;

use crate::Result;
use Wave::*;

const SAMPLES_A_SECOND: u32 = 22_050;

#[derive(Clone, Copy)]
enum Wave {
    Square,
    Triangle,
    Noise,
}

pub struct Note {
    wave: Wave,
    start: f32,
    seconds: f32,
    /// It glides from the first to the second, in hertz.
    pitch: [f32; 2],
    volume: f32,
}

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
        pitch: [440.0 * libm::exp2f(f32::from(semitone) / 12.0); 2],
        volume: if matches!(wave, Square) { 0.13 } else { 0.4 },
    };
    semitones.iter().enumerate().map(note).collect()
}

pub fn wav(notes: &[Note]) -> Result<Vec<u8>> {
    let rate = SAMPLES_A_SECOND as f32;
    let mut mix = Vec::new();
    let mut dice = fastrand::Rng::with_seed(1);
    for note in notes {
        let (first, count) = ((note.start * rate) as usize, (note.seconds * rate) as usize);
        mix.resize(mix.len().max(first + count), 0.0);
        let (mut phase, mut noise) = (0.0_f32, 0.0);
        for (index, sample) in mix[first..first + count].iter_mut().enumerate() {
            let progress = index as f32 / count as f32;
            phase += (note.pitch[0] + (note.pitch[1] - note.pitch[0]) * progress) / rate;
            if phase >= 1.0 {
                (phase, noise) = (phase - 1.0, f32::from(dice.i8(..)) / 128.0);
            }
            let level = match note.wave {
                Square => (0.5 - phase).signum(),
                Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
                Noise => noise,
            };
            // A note that starts or ends at once clicks.
            let envelope = (index as f32 / 60.0).min(1.0) * (1.0 - progress);
            *sample += level * envelope * note.volume;
        }
    }

    let format = hound::WavSpec {
        channels: 1,
        sample_rate: SAMPLES_A_SECOND,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = Vec::new();
    let mut writer = hound::WavWriter::new(Cursor::new(&mut bytes), format)?;
    for sample in mix {
        writer.write_sample((sample * f32::from(i16::MAX)) as i16)?;
    }
    writer.finalize()?;
    Ok(bytes)
}
