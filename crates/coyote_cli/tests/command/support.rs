use std::process::Command;

pub use serde_json::{Value, json};

/// A folder to run the command in.
pub struct Desk(tempfile::TempDir);

pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        files
            .iter()
            .for_each(|(name, text)| std::fs::write(desk.0.path().join(name), text).unwrap());
        desk
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_coyote"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command
    }

    pub fn run(&self, line: &str) -> Outcome {
        let output = self.command(line).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { status: output.status.code().unwrap(), out, err }
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let outcome = self.run(line);
        assert_eq!(outcome.status, 0, "{}{}", outcome.out, outcome.err);
        outcome.out
    }

    #[track_caller]
    pub fn refuses(&self, line: &str, parts: &[&str]) {
        let outcome = self.run(line);
        assert_eq!((outcome.status, outcome.out.as_str()), (2, ""), "{line}");
        assert_says(&outcome.err, parts);
    }
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in {text:?}");
    }
}

/// An object from its left, bottom, right and top in a [`level`].
pub fn object(class: &str, [left, bottom, right, top]: [i32; 4]) -> Value {
    json!({ "type": class, "x": left, "y": 640 - top, "width": right - left, "height": top - bottom })
}

pub fn with(mut owner: Value, properties: Value) -> Value {
    let entries = properties.as_object().unwrap().iter();
    owner["properties"] =
        entries.map(|(name, value)| json!({ "name": name, "value": value })).collect();
    owner
}

/// A map of 40 × 20 tiles of 32.
pub fn level(objects: &[Value]) -> Value {
    let layer = json!({ "type": "objectgroup", "name": "Things", "objects": objects });
    json!({ "width": 40, "height": 20, "tilewidth": 32, "tileheight": 32, "layers": [layer] })
}

pub fn flat(more: &[Value]) -> Value {
    level(
        &[&[object("solid", [0, 0, 1280, 32]), object("spawn", [100, 32, 100, 32])], more].concat(),
    )
}

/// One column of `sim`'s output.
pub fn column<'a>(csv: &'a str, name: &str) -> Vec<&'a str> {
    let index = csv.lines().next().unwrap().split(',').position(|heading| heading == name).unwrap();
    csv.lines().skip(1).map(|row| row.split(',').nth(index).unwrap()).collect()
}
