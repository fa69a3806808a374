//! A level's collision as a picture.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Write,
    io,
};

use bevy::prelude::*;
use bevy_coyote::SolidPiece;
use bevy_coyote_levels::{LevelObject, Role, WorldFile};
use quick_xml::{Writer, events::BytesText};

use crate::{failure::printable, project::Scene, unsure::MOST_SHOWN};

const WIDTH: f32 = 1400.0;
const MARGIN: f32 = 16.0;
const LINE: f32 = 22.0;
const INK: &str = "#22252e";
const UNSURE: Style = Style::line("unsure", "#e8590c", 2, "5 3");
const ROOM: Style = Style::line("room", "#b9bcc6", 1, "none");
const DOOR: Style = Style { fill: "#c98b4a", ..Style::line("door", "#7a4a14", 1, "none") };

pub type Xml = Writer<Vec<u8>>;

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
    tile: f32,
    marks: Vec<Mark>,
    rooms: Vec<(Rect, String)>,
    labels: Vec<(Vec2, String)>,
    /// Lines under the picture.
    notes: Vec<String>,
}

impl Picture {
    pub fn of(scene: Scene) -> Self {
        let level = scene.level;
        let bounds =
            Rect::from_corners(scene.corner, scene.corner + level.size.max(level.tile_size));
        let (marks, labels, notes, rooms) = default();
        let mut picture = Self {
            heading: scene.name(),
            bounds,
            tile: level.tile_size.y,
            marks,
            labels,
            rooms,
            notes,
        };
        for room in scene.world.into_iter().flat_map(WorldFile::rooms) {
            picture.draw(ROOM, vec![outline(room.bounds)], &room.name);
            picture.rooms.push((room.bounds, room.name.clone()));
        }
        let mut by_role = BTreeMap::<Role, Vec<Vec<Vec2>>>::new();
        let mut doors = Vec::new();
        for (corner, level) in scene.rooms() {
            for (placed, own) in level.to_solids().iter().zip(&level.solids) {
                let door = own
                    .object
                    .map(|index| &level.objects[index])
                    .filter(|object| object.interactable.door.is_some());
                for piece in placed.solid.joined_pieces() {
                    let corners = piece.corners.iter().chain(&piece.corners[..1]);
                    let path = corners.map(|point| corner + placed.position + point).collect();
                    if door.is_some() {
                        &mut doors
                    } else {
                        by_role.entry(role_of(&piece)).or_default()
                    }
                    .push(path);
                }
            }
        }
        for (role, paths) in by_role.into_iter().rev() {
            picture.draw(Style::of(Some(role)), paths, "");
        }
        picture.draw(DOOR, doors, "");
        let paths = |of: fn(&LevelObject) -> Option<Vec<Vec2>>| {
            scene
                .objects()
                .filter_map(|(corner, object)| Some(moved(of(object)?, corner)))
                .collect()
        };
        picture.draw(Style::line("shuttle's path", INK, 1, "6 3"), paths(track), "");
        picture.draw(Style::line("turn", INK, 1, "2 3"), paths(turn), "");
        for (corner, object) in
            scene.objects().filter(|(_, object)| !object.role.is_some_and(Role::is_solid))
        {
            picture.draw_object(object, corner, 0.25 * level.tile_size);
        }
        picture.draw_unsure(scene);
        picture
    }

    fn draw_unsure(&mut self, scene: Scene) {
        let unsure = scene.unsure();
        for (number, &(corner, _, category)) in (1..).zip(&unsure).take(MOST_SHOWN) {
            let least = 0.25 * scene.level.tile_size;
            let areas = category.areas().into_iter();
            let areas: Vec<_> = areas
                .map(|a| Rect::from_center_size(corner + a.center(), a.size().max(least)))
                .collect();
            self.labels.extend(areas.first().map(|area| (area.center(), format!("?{number}"))));
            self.draw(UNSURE, areas.into_iter().map(outline).collect(), &category.to_string());
            self.notes.push(format!("?{number} {category}; {}", category.explanation()));
        }
        let more = unsure.len().saturating_sub(MOST_SHOWN);
        self.notes.extend((more > 0).then(|| format!("and {more} more that are unsure")));
    }

    pub fn draw(&mut self, style: Style, paths: Vec<Vec<Vec2>>, title: &str) {
        self.bounds =
            paths.iter().flatten().fold(self.bounds, |bounds, &point| bounds.union_point(point));
        if !paths.is_empty() {
            self.marks.push(Mark { style, paths, title: title.to_owned() });
        }
    }

    fn draw_object(&mut self, object: &LevelObject, corner: Vec2, least_size: Vec2) {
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
        self.draw(Style::of(object.role), vec![moved(path, corner)], &name);
        if !name.is_empty() && !object.id.is_empty() {
            self.labels.push((corner + bounds.center().with_y(bounds.max.y), name));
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
            for (room, name) in &self.rooms {
                write_text(writer, place(room.center()), 12, "middle", name)?;
            }
            self.labels.iter().try_for_each(|(at, name)| {
                write_text(writer, place(*at) - 3.0 * Vec2::Y, 10, "middle", name)
            })
        })?;
        String::from_utf8(writer.into_inner()).map(|text| text + "\n").map_err(io::Error::other)
    }

    /// For a page that pans and zooms it. Its units are the level's, with y down.
    pub fn write_zoomable(&self, writer: &mut Xml) -> io::Result<()> {
        let (Rect { min, max }, flip) = (self.bounds, |point: Vec2| point * vec2(1.0, -1.0));
        let view = format!("{} {} {} {}", min.x, -max.y, max.x - min.x, max.y - min.y);
        let svg = writer
            .create_element("svg")
            .with_attributes([("viewBox", view.as_str()), ("data-tile", &self.tile.to_string())]);
        let written = svg.write_inner_content(|writer| {
            self.marks.iter().try_for_each(|mark| write_mark(writer, mark, flip))?;
            let rooms = self
                .rooms
                .iter()
                .map(|(room, name)| (room.center().with_y(room.max.y), name, ["room", "1.3em"]));
            for (at, name, [class, down]) in
                self.labels.iter().map(|(at, name)| (*at, name, ["object", "-0.4em"])).chain(rooms)
            {
                let [x, y] = flip(at).to_array().map(|number| number.to_string());
                let place = [
                    ("class", class),
                    ("x", &x),
                    ("y", &y),
                    ("dy", down),
                    ("text-anchor", "middle"),
                ];
                write_element(writer, "text", &place, name)?;
            }
            ["way-there", "focus"]
                .iter()
                .try_for_each(|class| write_element(writer, "path", &[("class", class)], ""))
        });
        written.map(drop)
    }

    /// The legend, as a page lays it out.
    pub fn write_key(&self, writer: &mut Xml) -> io::Result<()> {
        self.styles().into_iter().try_for_each(|style| {
            let entry = writer.create_element("span").write_inner_content(|writer| {
                let svg = writer
                    .create_element("svg")
                    .with_attributes([("width", "22"), ("height", "12")]);
                svg.write_inner_content(|writer| write_swatch(writer, style, vec2(1.0, 6.0)))?;
                write_element(writer, "span", &[], style.name)
            });
            entry.map(drop)
        })
    }

    fn styles(&self) -> Vec<Style> {
        let mut seen = BTreeSet::new();
        self.marks.iter().map(|mark| mark.style).filter(|style| seen.insert(*style)).collect()
    }

    fn write_legend(&self, writer: &mut Xml) -> io::Result<()> {
        let mut at = vec2(MARGIN, MARGIN + 1.5 * LINE);
        for style in self.styles() {
            write_swatch(writer, style, at)?;
            write_text(writer, at + vec2(25.0, 4.0), 12, "start", style.name)?;
            at.x += 40.0 + 6.5 * style.name.len() as f32;
        }
        Ok(())
    }
}

fn write_swatch(writer: &mut Xml, style: Style, at: Vec2) -> io::Result<()> {
    let swatch = Rect::from_corners(at - 5.0 * Vec2::Y, at + vec2(20.0, 5.0));
    let path = if style.fill == "none" { vec![at, at + 20.0 * Vec2::X] } else { outline(swatch) };
    write_mark(writer, &Mark { style, paths: vec![path], title: String::new() }, |point| point)
}

fn moved(path: Vec<Vec2>, by: Vec2) -> Vec<Vec2> {
    path.into_iter().map(|point| point + by).collect()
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

pub fn path_data(paths: &[Vec<Vec2>], place: impl Fn(Vec2) -> Vec2) -> String {
    let mut data = String::new();
    for (index, point) in paths.iter().flat_map(|path| path.iter().enumerate()) {
        let Vec2 { x, y } = place(*point);
        // Writing to a `String` cannot fail.
        let _ = write!(data, "{}{x:.2} {y:.2}", if index == 0 { 'M' } else { 'L' });
    }
    data
}

/// An element that holds only text, which may be a user's.
pub fn write_element(
    writer: &mut Xml,
    tag: &str,
    attributes: &[(&str, &str)],
    text: &str,
) -> io::Result<()> {
    let element = writer.create_element(tag).with_attributes(attributes.iter().copied());
    element.write_text_content(BytesText::new(&printable(text))).map(drop)
}

fn write_mark(writer: &mut Xml, mark: &Mark, place: impl Fn(Vec2) -> Vec2) -> io::Result<()> {
    let data = path_data(&mark.paths, place);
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

fn write_text(writer: &mut Xml, at: Vec2, size: u8, anchor: &str, text: &str) -> io::Result<()> {
    let element = writer.create_element("text").with_attributes([
        ("x", format!("{:.1}", at.x).as_str()),
        ("y", &format!("{:.1}", at.y)),
        ("font-size", &size.to_string()),
        ("text-anchor", anchor),
    ]);
    element.write_text_content(BytesText::new(&printable(text))).map(drop)
}
