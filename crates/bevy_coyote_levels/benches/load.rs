//! The time and the memory that loading a large map takes: `cargo bench -p bevy_coyote_levels`

use std::{env, fs, io::Write, path::Path, process::Command, time::Instant};

use base64::Engine;
use bevy_coyote_levels::LevelFile;

const HEIGHT: usize = 500;
const FORMS: [&str; 5] = ["csv", "zlib", "xml", "json", "ldtk"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Each load has a process of its own, so that its peak memory is its own.
    if let Some(path) = env::var_os("COYOTE_LOAD") {
        return Ok(measure(path.as_ref())?);
    }
    let folder = tempfile::tempdir()?;
    println!("form  width   file MB  load ms  peak MB");
    for form in FORMS {
        for width in [2_000, 20_000] {
            let (path, text) = (folder.path().join("map"), map(form, width)?);
            fs::write(&path, &text)?;
            print!("{form:<5} {width:<7} {:>7.1}", text.len() as f64 / 1e6);
            std::io::stdout().flush()?;
            Command::new(env::current_exe()?).env("COYOTE_LOAD", path).status()?;
        }
    }
    Ok(())
}

fn measure(path: &Path) -> Result<(), bevy_coyote_levels::LevelError> {
    let start = Instant::now();
    let file = LevelFile::open(path)?;
    let time = start.elapsed();
    assert!(file.levels()[0].has_solids());
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<f64>().ok()
    });
    println!("  {:>7.0}  {:>7.0}", time.as_secs_f64() * 1e3, peak.unwrap_or(f64::NAN) / 1e3);
    Ok(())
}

/// Noise, which is the worst case: 40 % solid, 5 % one-way, 2 % ladder and 1 % hazard.
fn map(form: &str, width: usize) -> std::io::Result<String> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut cell = || {
        [(40, 1), (45, 2), (47, 3), (48, 4), (100, 0)].into_iter().find({
            let roll = random.u8(..100);
            move |(below, _)| roll < *below
        })
    };
    let cells: Vec<u32> = (0..width * HEIGHT).map(|_| cell().map_or(0, |(_, id)| id)).collect();
    let csv = || cells.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    let roles = ["solid", "one_way", "ladder", "hazard"].iter().zip(0..);
    let list = |entry: &dyn Fn(&str, u32) -> String| {
        roles.clone().map(|(role, id)| entry(role, id)).collect::<Vec<_>>()
    };

    let data = match form {
        "json" => {
            let tiles = list(&|role, id| format!(r#"{{"id":{id},"type":"{role}"}}"#)).join(",");
            return Ok(format!(
                r#"{{"width":{width},"height":{HEIGHT},"tilewidth":16,"tileheight":16,"tilesets":[{{"firstgid":1,"tiles":[{tiles}]}}],
                "layers":[{{"type":"tilelayer","width":{width},"height":{HEIGHT},"data":[{}]}}]}}"#,
                csv()
            ));
        }
        "ldtk" => {
            let values =
                list(&|role, id| format!(r#"{{"value":{},"identifier":"{role}"}}"#, id + 1))
                    .join(",");
            return Ok(format!(
                r#"{{"jsonVersion":"1.5.3","defs":{{"layers":[{{"identifier":"Grid","intGridValues":[{values}]}}]}},
                "levels":[{{"identifier":"Large","pxWid":{},"pxHei":{},"layerInstances":[{{"__identifier":"Grid",
                "__type":"IntGrid","__cWid":{width},"__cHei":{HEIGHT},"__gridSize":16,"intGridCsv":[{}]}}]}}]}}"#,
                16 * width,
                16 * HEIGHT,
                csv()
            ));
        }
        "zlib" => {
            let mut encoder =
                flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
            encoder
                .write_all(&cells.iter().flat_map(|cell| cell.to_le_bytes()).collect::<Vec<_>>())?;
            let text = base64::engine::general_purpose::STANDARD.encode(encoder.finish()?);
            format!(r#"<data encoding="base64" compression="zlib">{text}"#)
        }
        "xml" => cells
            .iter()
            .fold("<data>".to_owned(), |text, id| text + &format!("<tile gid=\"{id}\"/>\n")),
        _ => format!(r#"<data encoding="csv">{}"#, csv()),
    };
    let tiles = list(&|role, id| format!(r#"<tile id="{id}" type="{role}"/>"#)).concat();
    Ok(format!(
        r#"<map width="{width}" height="{HEIGHT}" tilewidth="16" tileheight="16"><tileset firstgid="1">{tiles}</tileset>
        <layer width="{width}" height="{HEIGHT}">{data}</data></layer></map>"#
    ))
}
