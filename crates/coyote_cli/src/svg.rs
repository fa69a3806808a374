//! A level's collision as a picture.

use std::{collections::BTreeMap, fmt::Write, io};

use bevy::prelude::*;
use bevy_coyote::SolidPiece;
use bevy_coyote_levels::{Level, LevelObject, Role};
use quick_xml::{Writer, events::BytesText};

use crate::{failure::printable, unsure::MOST_SHOWN};

const WIDTH: f32 = 1400.0;
const MARGIN: f32 = 16.0;
const LINE: f32 = 22.0;
const INK: &str = "#22252e";
const UNSURE: Style = Style::line("unsure", "#e8590c", 2, "5 3");

/// How one kind of thing is drawn, and what the legend calls it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Style {
    pub name: &'static str,
    pub fill: &'static str,
    pub stroke: &'static str,
    pub width: u8,
    pub dashes: &'static str,
}

impl Style {
    pub const fn line(
        name: &'static str,
        stroke: &'static str,
        width: u8,
        dashes: &'static str,
    ) -> Self {
        Self { name, fill: "none", stroke, width, dashes }
    }

    fn of(role: Option<Role>) -> Self {
        let (fill, stroke) = match role {
            Some(Role::Solid) => ("#6b7080", "#6b7080"),
            Some(Role::OneWay) => ("#ecd9b0", "#a97c1f"),
            Some(Role::Ladder) => ("#d9c6ea", "#7d55a6"),
            Some(Role::Hazard) => ("#f2a9a0", "#c5301c"),
            Some(Role::Spring) => ("#f5b8e0", "#b8338a"),
            Some(Role::Spawn) => ("#a9cdf5", "#1c63b8"),
            Some(Role::Goal) => ("#a5e0b0", "#1d8435"),
            Some(Role::Checkpoint) => ("#a8e3e0", "#12847e"),
            Some(Role::Way) => ("#d3f2ee", "#2a9d8f"),
            Some(Role::Water) => ("#cfe6f7", "#4f93c4"),
            Some(role) if role.gravity().is_some() => ("#e4defa", "#6741d9"),
            Some(_) => ("#f7e27c", "#9c8200"),
            None => return Self::line("other object", "#9a9eaa", 1, "3 3"),
        };
        Self { name: role.map_or("", Role::name), fill, stroke, width: 1, dashes: "none" }
    }
}

struct Mark {
    style: Style,
    /// In the level's units.
    paths: Vec<Vec<Vec2>>,
    title: String,
}

pub struct Picture {
    pub heading: String,
    bounds: Rect,
    marks: Vec<Mark>,
    labels: Vec<(Vec2, String)>,
    /// Lines under the picture.
    notes: Vec<String>,
}

impl Picture {
    pub fn of(level: &Level) -> Self {
        let bounds = Rect::from_corners(Vec2::ZERO, level.size.max(level.tile_size));
        let mut picture = Self {
            heading: level.full_name(),
            bounds,
            marks: vec![],
            labels: vec![],
            notes: vec![],
        };
        let mut by_role = BTreeMap::<Role, Vec<Vec<Vec2>>>::new();
        for placed in level.to_solids().iter() {
            for piece in placed.solid.joined_pieces() {
                let corners = piece.corners.iter().chain(&piece.corners[..1]);
                let path = corners.map(|corner| placed.position + corner).collect();
                by_role.entry(role_of(&piece)).or_default().push(path);
            }
        }
        for (role, paths) in by_role.into_iter().rev() {
            picture.draw(Style::of(Some(role)), paths, "");
        }
        picture.draw(
            Style::line("shuttle's path", INK, 1, "6 3"),
            level.objects.iter().filter_map(track).collect(),
            "",
        );
        picture.draw(
            Style::line("turn", INK, 1, "2 3"),
            level.objects.iter().filter_map(turn).collect(),
            "",
        );
        for object in level.objects.iter().filter(|object| !object.role.is_some_and(Role::is_solid))
        {
            picture.draw_object(object, 0.25 * level.tile_size);
        }
        picture.draw_unsure(level);
        picture
    }

    fn draw_unsure(&mut self, level: &Level) {
        for (number, category) in (1..).zip(level.unsure()).take(MOST_SHOWN) {
            let least = 0.25 * level.tile_size;
            let areas = category.areas().into_iter();
            let areas: Vec<_> =
                areas.map(|a| Rect::from_center_size(a.center(), a.size().max(least))).collect();
            self.labels.extend(areas.first().map(|area| (area.center(), format!("?{number}"))));
            self.draw(UNSURE, areas.into_iter().map(outline).collect(), &category.to_string());
            self.notes.push(format!("?{number} {category}; {}", category.explanation()));
        }
        let more = level.unsure().len().saturating_sub(MOST_SHOWN);
        self.notes.extend((more > 0).then(|| format!("and {more} more that are unsure")));
    }

    pub fn draw(&mut self, style: Style, paths: Vec<Vec<Vec2>>, title: &str) {
        self.bounds =
            paths.iter().flatten().fold(self.bounds, |bounds, &point| bounds.union_point(point));
        if !paths.is_empty() {
            self.marks.push(Mark { style, paths, title: title.to_owned() });
        }
    }

    fn draw_object(&mut self, object: &LevelObject, least_size: Vec2) {
        let bounds =
            Rect::from_center_size(object.bounds.center(), object.bounds.size().max(least_size));
        let names =
            [object.class.as_str(), &object.name].into_iter().filter(|name| !name.is_empty());
        let name = names.collect::<Vec<_>>().join(" ");
        let shaped =
            object.to_zone().filter(|zone| zone.polygon.is_some() || zone.turning.is_some());
        let path = shaped.map_or_else(
            || outline(bounds),
            |zone| {
                let corners = zone.corners();
                corners.iter().chain(&corners[..1]).map(|corner| zone.position + corner).collect()
            },
        );
        self.draw(Style::of(object.role), vec![path], &name);
        if !name.is_empty() && !object.id.is_empty() {
            self.labels.push((bounds.center().with_y(bounds.max.y), name));
        }
    }

    pub fn finish(&self) -> io::Result<String> {
        let scale = (WIDTH - 2.0 * MARGIN) / self.bounds.width().max(0.75 * self.bounds.height());
        let top = MARGIN + 2.5 * LINE;
        let bottom = top + scale * self.bounds.height();
        let height = (bottom + LINE * self.notes.len() as f32 + MARGIN).ceil();
        let corner = vec2(self.bounds.min.x, self.bounds.max.y);
        let place = |point: Vec2| vec2(MARGIN, top) + (point - corner) * vec2(scale, -scale);

        let mut writer = Writer::new_with_indent(Vec::new(), b' ', 1);
        let svg = writer.create_element("svg").with_attributes([
            ("xmlns", "http://www.w3.org/2000/svg"),
            ("viewBox", &format!("0 0 {WIDTH} {height}")),
            ("font-family", "sans-serif"),
            ("fill", INK),
        ]);
        svg.write_inner_content(|writer| {
            let paper = [("width", "100%"), ("height", "100%"), ("fill", "#fbfaf7")];
            writer.create_element("rect").with_attributes(paper).write_empty()?;
            write_text(writer, vec2(MARGIN, MARGIN + 12.0), 16, "start", &self.heading)?;
            self.write_legend(writer)?;
            for mark in &self.marks {
                write_mark(writer, mark, place)?;
            }
            for (row, note) in (1_u8..).zip(&self.notes) {
                write_text(
                    writer,
                    vec2(MARGIN, bottom + LINE * f32::from(row)),
                    13,
                    "start",
                    note,
                )?;
            }
            self.labels.iter().try_for_each(|(at, name)| {
                write_text(writer, place(*at) - 3.0 * Vec2::Y, 10, "middle", name)
            })
        })?;
        String::from_utf8(writer.into_inner()).map(|text| text + "\n").map_err(io::Error::other)
    }

    fn write_legend(&self, writer: &mut Writer<Vec<u8>>) -> io::Result<()> {
        let (mut styles, mut at) = (Vec::new(), vec2(MARGIN, MARGIN + 1.5 * LINE));
        for &Mark { style, .. } in &self.marks {
            if !styles.contains(&style) {
                styles.push(style);
                let swatch = Rect::from_corners(at - 5.0 * Vec2::Y, at + vec2(20.0, 5.0));
                let path = if style.fill == "none" {
                    vec![at, at + 20.0 * Vec2::X]
                } else {
                    outline(swatch)
                };
                write_mark(
                    writer,
                    &Mark { style, paths: vec![path], title: String::new() },
                    |point| point,
                )?;
                write_text(writer, at + vec2(25.0, 4.0), 12, "start", style.name)?;
                at.x += 40.0 + 6.5 * style.name.len() as f32;
            }
        }
        Ok(())
    }
}

pub fn outline(Rect { min, max }: Rect) -> Vec<Vec2> {
    vec![min, min.with_x(max.x), max, min.with_y(max.y), min]
}

fn track(object: &LevelObject) -> Option<Vec<Vec2>> {
    let shuttle = object.shuttle.as_ref()?;
    let stops = shuttle.stops().iter().chain(&shuttle.stops()[..usize::from(shuttle.is_looped())]);
    Some(stops.map(|stop| object.bounds.center() + stop).collect())
}

/// The way of the object's end that is farthest from its pivot.
fn turn(object: &LevelObject) -> Option<Vec<Vec2>> {
    let (turning, pivot) =
        (object.turning.filter(|turning| turning.speed != 0.0)?, object.position());
    let ends = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
        .map(|side| object.bounds.center() + side * object.bounds.half_size() - pivot);
    let arm = ends.into_iter().max_by(|a, b| a.length().total_cmp(&b.length()))?;
    let swing = turning.swing().unwrap_or(std::f32::consts::PI);
    let angles = (-24..=24_i8).map(|step| turning.angle + swing * f32::from(step) / 24.0);
    Some(angles.map(|angle| pivot + Vec2::from_angle(angle).rotate(arm)).collect())
}

fn role_of(piece: &SolidPiece) -> Role {
    match piece {
        SolidPiece { is_ladder: true, .. } => Role::Ladder,
        SolidPiece { is_one_way: true, .. } => Role::OneWay,
        _ => Role::Solid,
    }
}

fn write_mark(
    writer: &mut Writer<Vec<u8>>,
    mark: &Mark,
    place: impl Fn(Vec2) -> Vec2,
) -> io::Result<()> {
    let mut data = String::new();
    for (index, point) in mark.paths.iter().flat_map(|path| path.iter().enumerate()) {
        let Vec2 { x, y } = place(*point);
        // Writing to a `String` cannot fail.
        let _ = write!(data, "{}{x:.2} {y:.2}", if index == 0 { 'M' } else { 'L' });
    }
    let Style { name, fill, stroke, width, dashes } = mark.style;
    let title = printable(&format!("{name} {}", mark.title));
    let path = writer.create_element("path").with_attributes([
        ("d", data.as_str()),
        ("fill", fill),
        ("stroke", stroke),
        ("stroke-width", &width.to_string()),
        ("stroke-dasharray", dashes),
    ]);
    path.write_inner_content(|writer| {
        writer.create_element("title").write_text_content(BytesText::new(title.trim())).map(drop)
    })
    .map(drop)
}

fn write_text(
    writer: &mut Writer<Vec<u8>>,
    at: Vec2,
    size: u8,
    anchor: &str,
    text: &str,
) -> io::Result<()> {
    let element = writer.create_element("text").with_attributes([
        ("x", format!("{:.1}", at.x).as_str()),
        ("y", &format!("{:.1}", at.y)),
        ("font-size", &size.to_string()),
        ("text-anchor", anchor),
    ]);
    element.write_text_content(BytesText::new(&printable(text))).map(drop)
}
