//! A tiny synthesiser, from notes to a WAV file.

use std::io::Cursor;

use crate::Result;

#[derive(Clone, Copy)]
pub enum Wave {
    Square,
    Triangle,
    Noise,
}

pub struct Note {
    pub wave: Wave,
    pub start: f32,
    pub seconds: f32,
    /// It glides from the first to the second, in hertz.
    pub pitch: [f32; 2],
    pub volume: f32,
}

/// The pitch that is this many semitones above 440 Hz.
pub fn hertz(semitone: i8) -> f32 {
    440.0 * libm::exp2f(f32::from(semitone) / 12.0)
}

pub fn effect(notes: &[Note]) -> Result<Vec<u8>> {
    const RATE: u32 = 22_050;
    wav(RATE, mix(notes, RATE).into_iter().map(|sample| (sample * f32::from(i16::MAX)) as i16))
}

/// What rings on past the end comes in at the start. It has few samples and few bits, to keep the download small.
pub fn looped(notes: &[Note], seconds: f32) -> Result<Vec<u8>> {
    const RATE: u32 = 11_025;
    let mut samples = vec![0.0_f32; (seconds * RATE as f32) as usize];
    for lap in mix(notes, RATE).chunks(samples.len()) {
        samples.iter_mut().zip(lap).for_each(|(sample, more)| *sample += more);
    }
    let peak = samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
    wav(RATE, samples.into_iter().map(|sample| (sample / peak * f32::from(i8::MAX)).round() as i8))
}

fn mix(notes: &[Note], rate: u32) -> Vec<f32> {
    let (rate, mut mix) = (rate as f32, Vec::new());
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
                Wave::Square => (0.5 - phase).signum(),
                Wave::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
                Wave::Noise => noise,
            };
            // A note that starts or ends at once clicks.
            let envelope = (index as f32 / 60.0).min(1.0) * (1.0 - progress);
            *sample += level * envelope * note.volume;
        }
    }
    mix
}

fn wav<S: hound::Sample>(sample_rate: u32, samples: impl Iterator<Item = S>) -> Result<Vec<u8>> {
    let format = hound::WavSpec {
        channels: 1,
        sample_rate,
        bits_per_sample: 8 * size_of::<S>() as u16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = Vec::new();
    let mut writer = hound::WavWriter::new(Cursor::new(&mut bytes), format)?;
    for sample in samples {
        writer.write_sample(sample)?;
    }
    writer.finalize()?;
    Ok(bytes)
}
